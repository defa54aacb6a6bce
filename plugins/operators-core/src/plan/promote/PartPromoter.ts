import { JsonObject, JsonValue } from '@backstage/types';
import {
  Finding,
  KubernetesObject,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { isEqual, isObject, union } from 'lodash';
import { error, warning } from '../../base/findings';
import { ClusterSettings } from '../../base/settings';
import { RecipeKind } from '../../recipes/types';
import { isMapping } from '../../yaml/pointer';
import { Comparison, Difference } from './Comparison';
import { credentialsIn } from './credentials';
import {
  followsVariable,
  isAmount,
  isBookkeeping,
  isLarger,
  isPatched,
  isShorter,
  isStorageClass,
  isVolumeSize,
  looksParticular,
} from './particulars';
import {
  at,
  childrenOf,
  dotted,
  isAmong,
  itemKeyOf,
  mapTree,
  Path,
  rebuilt,
  startsWith,
  Value,
  walk,
} from './paths';
import { SourcePart } from './PromotionSource';

export interface PartInput {
  comparison: Comparison;
  from: string;
  to: ClusterSettings;
  /** What starts the id of each of its differences. Empty for the primary resource. */
  prefix: string;
  places: RecipeKind['promotion'];
  /** The part as Git has it, before the preset's values were written. */
  source?: SourcePart;
  target?: SourcePart;
  /** The names of the workload's objects and namespace. A cluster's name within one does not make it particular. */
  ownNames: string[];
  /** The names of the Secrets in the source's namespace. */
  secretNames: string[];
  /** Whether the preset writes at a place, which is then settled. */
  isField(path: Path): boolean;
  findings: Finding[];
}

const IDENTITY = ['/apiVersion', '/metadata/name', '/metadata/namespace'];

function schemaOf(value: Value): JsonObject {
  if (Array.isArray(value)) {
    return { type: 'array', items: schemaOf(value[0]) };
  }
  return isMapping(value)
    ? { type: 'object', additionalProperties: { type: 'string' } }
    : { type: typeof value };
}

/** Promotes what a preset does not cover of one object: with no preset, all of it. */
export class PartPromoter {
  readonly #input: PartInput;
  /** Where either cluster has a credential. There the target stays as it is. */
  readonly #credentials: Path[];

  constructor(input: PartInput) {
    const { source, target } = input;
    this.#input = input;
    this.#credentials = [
      ...(source?.withheld ?? []),
      ...credentialsIn(target?.object as Value),
    ];
  }

  /** The object that the target is to have. `target` is absent for a new one. */
  promote(source: KubernetesObject, target?: KubernetesObject) {
    const [theirs, ours] = [source, target] as Value[];
    const result = ours
      ? this.#merge(theirs, ours, [])
      : this.#localise(theirs, []);
    this.#showWithheld(result);
    return result as KubernetesObject;
  }

  #row(path: Path): Pick<Difference, 'id' | 'label'> {
    const id = this.#input.prefix + dotted(path);
    return { id, label: id };
  }

  /** Whether the preset wrote a place of one cluster's object. */
  #isRewritten(part: SourcePart | undefined, path: Path, value: Value) {
    return !part || !isEqual(at(part.object, path), value);
  }

  #isParticular(path: Path, value: Value, cluster: string): boolean {
    const { ownNames, secretNames } = this.#input;
    return (
      ![...ownNames, ...secretNames].includes(value as string) &&
      looksParticular(path, value, cluster)
    );
  }

  /** Gives the target its own values within something that is new to it. */
  #localise(tree: Value, root: Path): Value {
    const { comparison, source, from, to, isField, findings } = this.#input;
    const replace = (value: Value, path: Path): Value => {
      const isOwn =
        this.#isParticular(path, value, from) ||
        (!isObject(value) && followsVariable(source, path));
      if (
        !isOwn ||
        isAmong(path, IDENTITY) ||
        isField(path) ||
        this.#isRewritten(source, path, value)
      ) {
        return value;
      }
      const isClass = isStorageClass(path);
      const isLabel = path[0] === 'metadata';
      const row = this.#row(path);
      const labelled = value === from ? to.name : undefined;
      const result = comparison.settle({
        ...row,
        source: value,
        stays: 'particular',
        schema: {
          ...schemaOf(value),
          ...(isClass && { 'x-role': 'storage-class' }),
        },
        fallback: isClass
          ? (to.defaults?.storageClass ?? to.limits?.storageClasses?.[0])
          : (isLabel && labelled) || undefined,
      });
      if (result === undefined && !isClass && !isLabel) {
        findings.push(
          error(
            'value-invalid',
            `\`${row.label}\` is \`${typeof value === 'string' ? value : JSON.stringify(value)}\`, which looks particular to \`${from}\`.`,
            `Give the value for \`${to.name}\`, or take this one as it is.`,
            { field: `values.${row.id}` },
          ),
        );
      }
      // `mapTree` does not go into a new value, so nothing within it is asked for again.
      return structuredClone(result);
    };
    return mapTree(tree, replace, root);
  }

  #whyItStays(
    path: Path,
    source: Value,
    target: Value,
    inList: boolean,
  ): Pick<Difference, 'stays' | 'fixed'> {
    const { from, to, secretNames, source: theirs, target: ours } = this.#input;
    if (
      this.#isParticular(path, source, from) ||
      this.#isParticular(path, target, to.name) ||
      (target !== undefined && secretNames.includes(source as string))
    ) {
      return { stays: 'particular' };
    }
    if (isAmount(path) && isLarger(target, source)) {
      return { stays: 'larger', fixed: isVolumeSize(path) || undefined };
    }
    if (isPatched(ours!, theirs, path)) {
      return { stays: 'patched' };
    }
    if (!isObject(source) && followsVariable(theirs, path)) {
      return { stays: 'particular' };
    }
    // An item with no name is taken whole, since a blend of two items would mean neither.
    return (source === undefined && !inList) || isShorter(source, target)
      ? { stays: 'target-only' }
      : {};
  }

  #settle(source: Value, target: Value, path: Path, inList: boolean): Value {
    const { comparison } = this.#input;
    const isAdded = target === undefined && isObject(source);
    if (
      !isAdded &&
      (this.#credentials.some(place => startsWith(place, path)) ||
        this.#isRewritten(this.#input.source, path, source))
    ) {
      return target;
    }
    if (this.#isRewritten(this.#input.target, path, target)) {
      // The field was promoted, and the source may spell it in its own way, as an image's digest.
      return isObject(source) || source === undefined ? target : source;
    }
    // Engines and layouts add labels and annotations of their own.
    const isTargetsLabel = path[0] === 'metadata' && source === undefined;
    if (isTargetsLabel || isBookkeeping(path, source ?? target)) {
      return target;
    }
    const row = {
      ...this.#row(path),
      source,
      target,
      ...this.#whyItStays(path, source, target, inList),
    };
    const result = comparison.settle(row);
    return result === source && row.stays !== 'particular'
      ? this.#localise(source, path)
      : result;
  }

  #merge(source: Value, target: Value, path: Path, inList = false): Value {
    const { stays = [], createOnly = [] } = this.#input.places ?? {};
    if (
      isEqual(source, target) ||
      isAmong(path, [...IDENTITY, ...stays, ...createOnly])
    ) {
      return target;
    }
    const lists = [source, target].filter(Array.isArray) as JsonValue[][];
    const key = lists.length === 2 ? itemKeyOf(...lists) : undefined;
    const isPaired =
      lists.length === 2 &&
      lists[0].length === lists[1].length &&
      lists.flat().every(isMapping);
    const isMap = isMapping(target) && isMapping(source);
    // The target's labels and annotations are compared one by one, even where the source has none.
    const isMetadata = path[0] === 'metadata' && path.length === 2;
    if (!(key || isPaired || isMap || isMetadata)) {
      return this.#settle(source, target, path, inList);
    }
    const [theirs, ours] = [source, target].map(each =>
      childrenOf(each, key ?? ''),
    );
    return rebuilt(
      target ?? source,
      union([...ours.keys()], [...theirs.keys()]).map(step => [
        step,
        this.#merge(
          theirs.get(step),
          ours.get(step),
          [...path, step],
          inList || (isPaired && !key),
        ),
      ]),
    );
  }

  /** Says what the source has that was not copied, and that the target is left without. */
  #showWithheld(result: Value): void {
    const { comparison, source, target, places, from, to, isField, findings } =
      this.#input;
    const show = (path: Path) => {
      const row = this.#row(path);
      comparison.show({ ...row, source: true, stays: 'particular' });
      return row.label;
    };
    const isMissing = (path: Path) => at(result, path) === undefined;
    // In a plain list, the next item has moved up into the credential's place.
    const lacksCredential = (path: Path) =>
      /^\d+$/.test(path.at(-1)!)
        ? !credentialsIn(result).some(own => startsWith(own, path.slice(0, -1)))
        : isMissing(path);
    for (const path of source?.withheld?.filter(lacksCredential) ?? []) {
      findings.push(
        warning(
          'not-promoted',
          `\`${show(path)}\` looks like a credential, so it is not copied.`,
          'Refer to a Secret there, and promote again.',
        ),
      );
    }
    for (const [path] of walk(source?.object as Value)) {
      if (isAmong(path, places?.stays) && isMissing(path) && !isField(path)) {
        const label = show(path);
        if (!target) {
          findings.push(
            warning(
              'not-promoted',
              `\`${label}\` is particular to \`${from}\`, so it is left out.`,
              `If \`${to.name}\` needs its own, add it in the pull request.`,
            ),
          );
        }
      }
    }
  }
}
