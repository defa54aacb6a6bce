import { schemaError } from '../presets/fieldSchema';
import { splitPlace } from '../presets/places';
import { RESTORE_FIELDS } from '../restoring';
import { Field, Fields, OnlyIf } from '../presets/types';
import { PresetDocument } from './presetFormat';
import {
  dangling,
  Path,
  Problem,
  problemIf,
  repeated,
  under,
} from './problems';

const CEL_KEYS = new Set([
  'defaultFrom',
  'from',
  'name',
  'read',
  'refuse',
  'when',
  'write',
]);
const LITERAL_KEYS = new Set(['object', 'schema', 'value', 'secrets']);

export function presetProblems(
  preset: PresetDocument,
  kinds: string[],
  supports: string[],
): Problem[] {
  const ids = preset.manifests.map(({ id }) => id);
  const [primary] = preset.manifests;
  return [
    ...dangling('kind', preset.parent, kinds, ['parent']),
    ...dangling('kind', primary.object.kind, kinds, ['manifests', 0, 'object']),
    ...problemIf(
      primary.when ?? primary.forEach ?? primary.name,
      ['manifests', 0],
      'The first manifest is the primary resource, so it takes no `when`, `forEach` or `name`',
    ),
    ...repeated(ids, ['manifests']),
    ...listProblems(preset),
    ...under(['fields'], fieldProblems(preset.fields, ids, supports)),
    ...preset.secrets.flatMap((slot, index) =>
      under(
        ['secrets', index],
        [
          ...placeProblems(slot.sets, ids),
          ...onlyIfProblems(slot.onlyIf, Object.keys(preset.fields)),
        ],
      ),
    ),
    ...under(['restore'], restoreProblems(preset, ids)),
    ...expressionProblems(preset),
  ];
}

const allFields = ({ fields, restore }: PresetDocument): string[] =>
  Object.keys({
    ...fields,
    ...(restore && RESTORE_FIELDS),
    ...restore?.fields,
  });

function restoreProblems(preset: PresetDocument, ids: string[]): Problem[] {
  const {
    inherits = [],
    sets = {},
    fields = {},
    secrets = [],
  } = preset.restore ?? {};
  const own = Object.keys(preset.fields);
  const placed = ({
    sets: places,
    onlyIf,
  }: {
    sets: string[];
    onlyIf?: OnlyIf;
  }) => [
    ...placeProblems(places, ids),
    ...onlyIfProblems(onlyIf, allFields(preset)),
  ];
  return [
    ...inherits.flatMap((key, index) =>
      dangling('field', key, own, ['inherits', index]),
    ),
    ...Object.keys(sets).flatMap(key =>
      dangling('field', key, own, ['sets', key]),
    ),
    ...Object.entries(fields).flatMap(([key, field]) =>
      under(['fields', key], [...schemaProblems(field), ...placed(field)]),
    ),
    ...secrets.flatMap((slot, index) =>
      under(['secrets', index], placed(slot)),
    ),
  ];
}

function listProblems({ fields, manifests }: PresetDocument): Problem[] {
  const lists = Object.keys(fields).filter(key => fields[key].items);
  return [
    ...manifests.flatMap(({ forEach }, index) =>
      dangling('list field', forEach, lists, ['manifests', index, 'forEach']),
    ),
    ...Object.entries(fields).flatMap(([key, { namesFrom }]) =>
      dangling('field', namesFrom?.list, Object.keys(fields), [
        'fields',
        key,
        'namesFrom',
      ]),
    ),
    ...lists.flatMap(key =>
      problemIf(
        !fields[key].items?.name?.required ||
          manifests.filter(({ forEach }) => forEach === key).length !== 1,
        ['fields', key],
        'A list field needs a required `name` among its `items`, and one manifest whose `forEach` names it',
      ),
    ),
  ];
}

function fieldProblems(
  fields: Fields,
  ids: string[],
  supports: string[],
): Problem[] {
  const keys = Object.keys(fields);
  return Object.entries(fields).flatMap(([key, field], index) =>
    under(
      [key],
      [
        ...schemaProblems(field),
        ...problemIf(
          !field.sets.length && !field.read && !field.items && key !== 'name',
          [],
          'Give `sets` or `read`, so that the value can be read back',
        ),
        ...problemIf(
          field.write && !field.read,
          ['write'],
          '`write` needs a `read` that undoes it',
        ),
        ...placeProblems(field.sets, ids),
        ...onlyIfProblems(field.onlyIf, keys.slice(0, index)),
        ...dangling('`supports` list', field.supported, supports, [
          'supported',
        ]),
        ...under(['items'], fieldProblems(field.items ?? {}, [], supports)),
      ],
    ),
  );
}

function schemaProblems({ schema }: Field): Problem[] {
  const message = schemaError(schema);
  return message ? [{ path: ['schema'], message }] : [];
}

function placeProblems(places: string[], ids: string[]): Problem[] {
  return places.flatMap((place, index) =>
    dangling('manifest', splitPlace(place).manifest, ids, ['sets', index]),
  );
}

function onlyIfProblems(onlyIf: OnlyIf | undefined, keys: string[]): Problem[] {
  return Object.keys(onlyIf ?? {}).flatMap(key =>
    dangling('earlier field', key, keys, ['onlyIf', key]),
  );
}

function expressionProblems(preset: PresetDocument): Problem[] {
  const known: Record<string, string[]> = {
    values: allFields(preset),
    variables: Object.keys({
      ...preset.variables,
      ...preset.restore?.variables,
    }),
  };
  return expressionsIn(preset, []).flatMap(({ path, expression }) =>
    [...expression.matchAll(/(?<![\w.'"])(values|variables)\.(\w+)/g)].flatMap(
      ([, scope, key]) =>
        dangling(`entry in \`${scope}\` named`, key, known[scope], path),
    ),
  );
}

function expressionsIn(
  node: unknown,
  path: Path,
): { path: Path; expression: string }[] {
  if (typeof node === 'string') {
    const isCel =
      CEL_KEYS.has(String(path.at(-1))) || path.at(-2) === 'variables';
    return isCel ? [{ path, expression: node }] : [];
  }
  return Object.entries(node ?? {})
    .filter(([key]) => !LITERAL_KEYS.has(key))
    .flatMap(([key, child]) => expressionsIn(child, [...path, key]));
}
