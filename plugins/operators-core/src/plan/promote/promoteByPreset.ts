import { JsonObject } from '@backstage/types';
import {
  Finding,
  KubernetesObject,
  SecretSource,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { isError, Refusal } from '../../base/findings';
import { checkFields } from '../../recipes/presets/checkValues';
import { draftsOf, secretsOf } from '../../recipes/presets/draftsOf';
import {
  parentOf,
  splitPlace,
  valueAt,
  withValueAt,
} from '../../recipes/presets/places';
import { PresetReader } from '../../recipes/presets/PresetReader';
import { PresetScope } from '../../recipes/presets/PresetScope';
import { rewritePreset } from '../../recipes/rewritePreset';
import { PresetManifest } from '../../recipes/presets/types';
import {
  Preset,
  PresetContext,
  RenderedPreset,
  WorkloadObjects,
} from '../../recipes/types';
import { existingSecretNames } from '../../secrets/providers';
import { parsePointer } from '../../yaml/pointer';
import { manifestsOf } from '../workloads';
import { Comparison } from './Comparison';
import { isPatched } from './particulars';
import { promoteValues, ValuesInput } from './promoteValues';
import { SourcePart } from './PromotionSource';

type Slots = RenderedPreset['secrets'];

/** A workload on one cluster. */
export interface Side {
  parts: SourcePart[];
  context: PresetContext;
}

export interface ByPreset {
  /** The source's manifests, with the values that the target is to have. */
  source: WorkloadObjects;
  /** The target's, with those values. */
  target?: WorkloadObjects;
  secrets: Slots;
  previousSecrets: Slots;
  /** The names of the Secrets in the source's slots. */
  sourceSecrets: string[];
  findings: Finding[];
}

function read(preset: Preset, { parts, context }: Side) {
  const [primary, ...members] = parts;
  const objects = manifestsOf({ primary, members });
  const reader = new PresetReader(preset, context.recipe, objects);
  const secretNames = reader.secretNames();
  const values = reader.values();
  const scope = new PresetScope(preset, { ...context, values, secretNames });
  const partFor = (manifest: PresetManifest, item?: string) => {
    const found = reader.objectFor(manifest, item);
    return parts.find(({ object }) => object === found);
  };
  return { objects, values, secretNames, scope, partFor };
}

type Read = ReturnType<typeof read>;

function patchedFields(
  { manifests }: Preset,
  source: Read,
  target?: Read,
): ValuesInput['isPatched'] {
  return ({ sets, foundAt = [] }, item) =>
    [...sets, ...foundAt].map(splitPlace).some(({ manifest: id, path }) => {
      const manifest =
        manifests.find(each =>
          item ? each.forEach === item.list : each.id === id,
        ) ?? manifests[0];
      const [theirs, ours] = [source, target].map(side =>
        side?.partFor(manifest, item?.name),
      );
      return ours && isPatched(ours, theirs, parsePointer(path));
    });
}

/** A new Secret has the slot's keys, whatever the source's were called. */
function withSlotKeys(
  primary: KubernetesObject,
  scope: PresetScope,
  slots: Slots,
): KubernetesObject {
  const [{ object: written }] = draftsOf(scope);
  return slots
    .flatMap(({ slot }) => slot.sets ?? [])
    .filter(place => place.startsWith('/') && place.endsWith('/name'))
    .map(place => `${parentOf(place)}/key`)
    .filter(place => valueAt(written, place) !== undefined)
    .reduce(
      (object, place) => withValueAt(object, place, valueAt(written, place)),
      primary,
    );
}

/** Settles a preset's fields, and writes them into both clusters' manifests, so that only the rest differs. */
export function promoteByPreset(
  preset: Preset,
  input: {
    comparison: Comparison;
    source: Side;
    /** The source's manifests without what is never copied. */
    portable: WorkloadObjects;
    /** With no parts where the target lacks the workload. */
    target: Side;
    secrets?: Record<string, SecretSource>;
  },
): ByPreset {
  const { comparison, portable } = input;
  const source = read(preset, input.source);
  const target =
    input.target.parts.length > 0 ? read(preset, input.target) : undefined;
  const blank = new PresetScope(preset, {
    ...input.target.context,
    secretNames: {
      ...target?.secretNames,
      ...existingSecretNames(input.secrets),
    },
  });
  const findings: Finding[] = [];
  const values: JsonObject = promoteValues(
    {
      comparison,
      scope: blank,
      isPatched: patchedFields(preset, source, target),
      findings,
    },
    { fields: preset.fields, source: source.values, target: target?.values },
  );
  const scope = blank.withValues(values);
  const secrets = secretsOf(scope);
  const previousSecrets = target ? secretsOf(target.scope) : [];
  const fresh = secrets.filter(
    ({ slot }) => !previousSecrets.some(had => had.slot === slot),
  );
  fresh.forEach(({ slot }) => comparison.askFor(slot));
  if (!findings.some(isError)) {
    findings.push(
      ...checkFields(scope, values, (target ?? source).values).filter(
        ({ code }) => target || code !== 'change-unsafe',
      ),
    );
  }
  try {
    const moved = rewritePreset(source.objects, source.scope, scope, portable);
    return {
      source: { ...moved, primary: withSlotKeys(moved.primary, scope, fresh) },
      target: target && rewritePreset(target.objects, target.scope, scope),
      secrets,
      previousSecrets,
      sourceSecrets: Object.values(source.secretNames),
      findings,
    };
  } catch (cause) {
    // An expression fails where a value is missing, and the findings name that value.
    throw cause instanceof Refusal && findings.some(isError)
      ? new Refusal(...findings)
      : cause;
  }
}
