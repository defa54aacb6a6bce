import { isEqual, isObject, mapValues } from 'lodash';
import { mappingsIn, stringsIn } from '../../repository/fields';
import { variableHoldersOf } from '../../repository/flux/variablesOf';
import { DeployedObject } from '../../repository/types';
import { setValue } from '../../yaml/editYaml';
import { getAt, isMapping, toPointer } from '../../yaml/pointer';
import { builtOf } from './amendPatch';
import { Attempt } from './attempts';
import { FieldEdit } from './FieldEdit';

/** Text with one variable in it, such as `v${VERSION}` or `${SIZE:=10}Gi`. */
const ONE_VARIABLE = /^([^$]*)\$\{(\w+)(?::?[=-][^}]*)?\}([^$]*)$/;

/** Whether Flux would put something else in place of some of this text. */
export const holdsVariable = (value: unknown): value is string =>
  typeof value === 'string' && /(?<!\$)\$\{/.test(value);

/**
 * Spells a value for a file that Flux substitutes in. What stays as it is keeps
 * its variables, and new text is escaped.
 */
export function spelled(
  value: unknown,
  current: unknown,
  built: unknown,
): unknown {
  if (isEqual(value, current)) {
    return built;
  }
  const child = (item: unknown, key: string | number) =>
    spelled(item, Object(current)[key], Object(built)[key]);
  if (Array.isArray(value)) {
    const items = Array.isArray(current) ? current : [];
    return value.map((item, index) => {
      const twin = items.findIndex(
        old => isEqual(old, item) || (item?.name && old?.name === item.name),
      );
      return child(item, twin < 0 ? index : twin);
    });
  }
  if (isMapping(value)) {
    return mapValues(value, child);
  }
  return typeof value === 'string'
    ? value.replaceAll('${', () => '$${')
    : value;
}

/** Sets a key of a generated ConfigMap: in its env file, or among its generator's literals. */
function setGenerated(
  { draft }: FieldEdit,
  { declaredAt: { path }, generatedFrom }: DeployedObject,
  name: string,
  value: string,
): void {
  const envFile = generatedFrom![name];
  if (envFile) {
    const line = new RegExp(`(?<=^[ \\t]*${name}=).*`, 'm');
    draft.edit(envFile, text => text.replace(line, () => value));
    return;
  }
  const [content] = draft.repository.snapshot.yaml(path)!.documents;
  mappingsIn(getAt(content, '/configMapGenerator')).forEach((each, index) => {
    const at = stringsIn(each.literals).findIndex(literal =>
      literal.startsWith(`${name}=`),
    );
    const pointer = `/configMapGenerator/${index}/literals/${at}`;
    if (at >= 0) {
      draft.edit(path, text => setValue(text, 0, pointer, `${name}=${value}`));
    }
  });
}

/** The ways to set the Flux variable behind a field: where it is defined, then on the unit. */
export function variableAttempts(edit: FieldEdit): Attempt[] {
  const { draft, deployed, pointer, value, setOn } = edit;
  const built = getAt(builtOf(deployed), pointer);
  const [, prefix, name, suffix] = ONE_VARIABLE.exec(String(built)) ?? [];
  const text = String(value);
  if (
    !holdsVariable(built) ||
    !name ||
    value === undefined ||
    isObject(value) ||
    !text.startsWith(prefix) ||
    !text.endsWith(suffix)
  ) {
    return [];
  }
  const wanted = text.slice(prefix.length, text.length - suffix.length);
  const { unit } = deployed;
  const key = toPointer(['data', name]);
  const holder = variableHoldersOf(unit)
    .filter(({ kind }) => kind === 'ConfigMap')
    .map(ref => draft.cluster.find(ref))
    .findLast(found => getAt(found?.object, key) !== undefined);
  const attempts: Attempt[] = [];
  if (holder?.generatedFrom) {
    attempts.push(() => setGenerated(edit, holder, name, wanted));
  } else if (holder) {
    attempts.push(() => setOn(holder.ref, key, wanted));
  }
  if (draft.cluster.find(unit.ref)) {
    const own = `/spec/postBuild/substitute/${name}`;
    // A variable on the unit wins over all others, and moves no other unit.
    attempts.push(() => setOn(unit.ref, own, wanted));
  }
  return attempts;
}
