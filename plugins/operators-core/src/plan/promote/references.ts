import {
  KubernetesObject,
  SecretSource,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { compact, uniq } from 'lodash';
import { error, Refusal, warning } from '../../base/findings';
import { SecretSlot } from '../../recipes/presets/types';
import { RenderedPreset } from '../../recipes/types';
import { textOf } from '../../repository/fields';
import { secretNameOf, takesValues } from '../../secrets/providers';
import { ClusterDraft } from '../ClusterDraft';
import { secretsIn } from '../providedSecret';
import { Comparison } from './Comparison';
import { at, mapTree, Path, Value, walk } from './paths';
import { SourceWorkload } from './PromotionSource';

type Slots = RenderedPreset['secrets'];

interface Input {
  comparison: Comparison;
  from: string;
  source: SourceWorkload;
  /** What the target has, and what it is to have. */
  before: KubernetesObject[];
  after: KubernetesObject[];
  /** The Secrets that a preset's slots see to, on either cluster. */
  inSlots: string[];
  sources?: Record<string, SecretSource>;
}

/** Whether a field, by its name or its parents', may hold the name of a Secret. */
const mayNameSecret = (path: Path): boolean =>
  path[0] !== 'metadata' &&
  path.at(-1) !== 'key' &&
  /secret|ref|credential|password|tls|cert|auth/i.test(path.slice(-3).join());

/** The texts in some objects, each with where it is. */
function textsIn(objects: KubernetesObject[]) {
  return objects.flatMap(object =>
    [...walk(object as Value)].flatMap(([path, text]) =>
      typeof text === 'string' && path[0] !== 'metadata'
        ? [{ object, path, text }]
        : [],
    ),
  );
}

function newTexts({ before, after }: Input) {
  const known = new Set(textsIn(before).map(({ text }) => text));
  return textsIn(after).filter(({ text }) => !known.has(text));
}

/**
 * The Secrets that the target lacks and no preset's slot covers, each as a slot
 * of its own name, and the objects with the names that the request gives them.
 */
export function askForSecrets(
  draft: ClusterDraft,
  input: Input,
): { slots: Slots; objects: KubernetesObject[] } {
  const { comparison, from, source, after, inSlots, sources = {} } = input;
  const { namespace } = after[0].metadata;
  const present = secretsIn(draft.cluster, namespace).map(({ name }) => name);
  const isMissing = (name: string) => ![...present, ...inSlots].includes(name);
  const uses = newTexts(input).filter(({ path }) => mayNameSecret(path));
  const usesOf = (name: string) => uses.filter(({ text }) => text === name);

  const slots = source.secrets
    .filter(
      ({ name, member }) =>
        isMissing(name) &&
        (usesOf(name).length > 0 || (member && input.before.length === 0)),
    )
    .map(({ name, type, keys }): SecretSlot => {
      const read = usesOf(name).map(({ object, path }) =>
        textOf(at(object, [...path.slice(0, -1), 'key'])),
      );
      const names = keys.length > 0 ? keys : uniq(compact(read));
      return {
        name,
        title: `Secret ${name}`,
        type,
        keys: names.map(key => ({ name: key })),
      };
    });
  slots.forEach(slot => comparison.askFor(slot));
  const unknown = slots.find(
    ({ name, keys }) => keys.length === 0 && takesValues(sources[name]),
  );
  if (unknown) {
    throw new Refusal(
      error(
        'secret-required',
        `The Secret \`${unknown.name}\` is not copied from \`${from}\`, and only its store knows its keys.`,
        'Give an entry in an external secret store, or the name of an existing Secret.',
        { field: `secrets.${unknown.name}` },
      ),
    );
  }

  const byHand = uses.filter(
    ({ path, text }) =>
      /,secret(Key)?Ref,name$/.test(path.join()) &&
      isMissing(text) &&
      !source.secrets.some(({ name }) => name === text),
  );
  for (const name of uniq(byHand.map(({ text }) => text))) {
    draft.report(
      warning(
        'not-promoted',
        `It refers to the Secret \`${name}\`, which Git gives neither cluster.`,
        `Unless a controller makes it, create it on \`${draft.name}\` before you merge.`,
      ),
    );
  }

  const nameOf = (name: string) => secretNameOf(sources[name]) ?? name;
  const rename = (value: Value, path: Path) =>
    mayNameSecret(path) && slots.some(({ name }) => name === value)
      ? nameOf(value as string)
      : value;
  return {
    slots: slots.map(slot => ({ slot, secretName: nameOf(slot.name) })),
    objects: after.map(
      object => mapTree(object as Value, rename) as KubernetesObject,
    ),
  };
}

/** Warns of what the workload names, that is no part of it, and that only the source has. */
export function warnOfNeighbours(draft: ClusterDraft, input: Input): void {
  const { from, source, after } = input;
  const { namespace } = after[0].metadata;
  // An app often has its namespace's name, so that text counts only in a field called `name`.
  const named = new Set(
    newTexts(input)
      .filter(({ path, text }) => text !== namespace || path.at(-1) === 'name')
      .map(({ text }) => text),
  );
  for (const ref of source.neighbours) {
    if (named.has(ref.name) && !draft.cluster.find({ ...ref, namespace })) {
      draft.report(
        warning(
          'not-promoted',
          `It seems to use the ${ref.kind} \`${ref.name}\`, which Git gives \`${from}\` and not \`${draft.name}\`.`,
          'Promote that too. If it is a part of this workload, give it the annotation `operator-onboarding.io/workload`.',
        ),
      );
    }
  }
}
