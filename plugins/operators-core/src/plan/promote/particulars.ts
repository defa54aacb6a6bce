import { escapeRegExp, isEmpty, isEqual, pick } from 'lodash';
import { parseQuantity } from '../../base/quantity';
import { CLASS_FIELD, SIZE_FIELD } from '../../checks/checkStorage';
import { pointerIn } from '../../recipes/presets/places';
import { AppliedPatch } from '../../repository/types';
import { isMapping, overlap, toPointer } from '../../yaml/pointer';
import { holdsVariable } from '../edit/editVariable';
import { at, dotted, Path, Value, walk } from './paths';
import { SourcePart } from './PromotionSource';

/*
 * Which values serve one cluster alone, and so are not promoted unasked. Where no
 * recipe says so, the names that operators give their fields must tell.
 */

const ADDRESS_FIELD =
  /(host(name)?s?|dns_?names|domains?|common_?name|ur[il]s?|endpoints?|address(es)?)$/i;
const PLACE_FIELD =
  /(bucket(_?name)?|destination_?path|ingress_?class(_?name)?|load_?balancer_?ip|source_?ranges|(^|_)region|role[-_]?arn|node_?selector)$/i;
const OBJECT_STORE = /^(s3a?|gc?s|az(ure)?|abfss?|wasbs?):\/\/|^arn:/;
/** A name with a dot, unless it is a Service's or this machine's. */
const OUTSIDE_HOST =
  /^(\w+:\/\/)?(?!0\.0\.0\.0|127\.)(?![^/]*\.svc\b)[-\w*]+(\.[-\w]+)+(:\d+)?(\/|$)/;
const AMOUNT_FIELD = /(replicas|instances|(requests|limits)\.(cpu|memory))$/i;

/** What the engines and this plugin write for one cluster's layout. */
const BOOKKEEPING =
  /^(kustomize\.toolkit\.fluxcd\.io|argocd\.argoproj\.io|operator-onboarding\.io)\//;

/** A field's name. The `value` of a `{name, value}` item goes by the item's name. */
const fieldOf = (path: Path): string =>
  dotted(path.at(-1) === 'value' ? path.slice(-2, -1) : path.slice(-1));

export const isStorageClass = (path: Path): boolean =>
  CLASS_FIELD.test(dotted(path));

export const isVolumeSize = (path: Path): boolean =>
  SIZE_FIELD.test(dotted(path));

/** In a retention period `m` is a month. Two amounts of millicores, read so, still compare rightly. */
const HOURS = { h: 1, d: 24, w: 168, m: 720, y: 8760 };

function hoursIn(value: unknown): number {
  const [, count, unit] = /^(\d+)([hdwmy])$/.exec(String(value)) ?? [];
  return Number(count) * HOURS[unit as keyof typeof HOURS];
}

/** Compares two switches, periods or quantities. */
export function isLarger(a: unknown, b: unknown): boolean {
  const periods = [a, b].map(hoursIn);
  const [first, second] = periods.some(Number.isNaN)
    ? [a, b].map(each => Number(parseQuantity(String(each))))
    : periods;
  return (a === true && !b) || first > second;
}

/** Whether the source's list would take items from the target's. */
export const isShorter = (source: Value, target: Value): boolean =>
  Array.isArray(source) &&
  Array.isArray(target) &&
  source.length < target.length;

export const isAmount = (path: Path): boolean =>
  isVolumeSize(path) || AMOUNT_FIELD.test(dotted(path));

/** Whether a text has a cluster's name as a word, as `db.dev.acme.com` has. */
const namesCluster = (value: Value, cluster: string): boolean =>
  typeof value === 'string' &&
  new RegExp(`(?<![a-z0-9]|^/)${escapeRegExp(cluster)}(?![a-z0-9])`).test(
    value,
  );

/** Whether a value looks like an address or a place that serves one cluster. */
export function looksParticular(
  path: Path,
  value: Value,
  cluster: string,
): boolean {
  const field = fieldOf(path);
  const texts = [value].flat().filter(each => typeof each === 'string');
  return (
    value !== undefined &&
    (isStorageClass(path) ||
      (PLACE_FIELD.test(field) &&
        (texts.length > 0 || /selector$/i.test(field))) ||
      texts.some(
        text =>
          OBJECT_STORE.test(text) ||
          (ADDRESS_FIELD.test(field) && OUTSIDE_HOST.test(text)) ||
          // An image's tag, such as `1.2-dev`, is what a promotion is for.
          (!/image|tag|version/i.test(field) && namesCluster(text, cluster)),
      ))
  );
}

export function isBookkeeping(path: Path, value: Value): boolean {
  return isMapping(value) && !isEmpty(value)
    ? Object.entries(value).every(([key, child]) =>
        isBookkeeping([...path, key], child),
      )
    : BOOKKEEPING.test(path.at(-1) ?? '');
}

/** Whether Flux fills in a variable at a place, or somewhere below it. */
export const followsVariable = (
  part: SourcePart | undefined,
  path: Path,
): boolean =>
  [...walk(at(part?.unsubstituted, path))].some(([, value]) =>
    holdsVariable(value),
  );

const placeOf = (patch: AppliedPatch) =>
  pick(patch, 'definedAt', 'pointer', 'part');

/** Whether a variable sets a place of the target's, or a patch that the source does not have. */
export function isPatched(
  target: SourcePart,
  source: SourcePart | undefined,
  path: Path,
): boolean {
  if (at(target.object, path) === undefined) {
    // A patch may have removed it. Only a plain path is known without the value.
    return touches(target, source, toPointer(path));
  }
  return (
    followsVariable(target, path) ||
    touches(target, source, pointerIn(target.object, toPointer(path)))
  );
}

function touches(
  { patches }: SourcePart,
  source: SourcePart | undefined,
  pointer: string,
): boolean {
  const shared = source?.patches.map(placeOf) ?? [];
  return patches.some(
    patch =>
      !shared.some(place => isEqual(place, placeOf(patch))) &&
      patch.touches?.some(touched => overlap(touched, pointer)),
  );
}
