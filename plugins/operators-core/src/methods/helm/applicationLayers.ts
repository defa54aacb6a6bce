import { JsonObject, JsonValue } from '@backstage/types';
import { set } from 'lodash';
import { sourcePointer, sourcesOf } from '../../repository/argocd/applications';
import { mappingsIn, textOf } from '../../repository/fields';
import { placeOfUnit } from '../../repository/live/LiveUnits';
import { Unit } from '../../repository/types';
import { Fields } from '../../yaml/pointer';
import { ValueLayer, ValuePlace } from '../InstalledOperator';
import { textLayer } from './valueLayers';

/** A field of one source of an Application. A set's template serves many, so it is not ours to edit. */
export function placeInSource(
  { object, declaredAt }: Unit,
  index: number,
  field: string,
): ValuePlace | undefined {
  return (
    declaredAt && {
      ...declaredAt,
      pointer: `${sourcePointer(object!, index)}/${field}`,
    }
  );
}

/** A value as `helm --set` reads it. */
function typed(text: string): JsonValue {
  const list = /^\{(.+)\}$/.exec(text)?.[1];
  if (list) {
    return list.split(',');
  }
  return /^(true|false|null|0|-?[1-9]\d*)$/.test(text)
    ? JSON.parse(text)
    : text;
}

function valuesOf(parameters: Fields[]): JsonObject {
  const values = {};
  for (const { name, value, forceString } of parameters) {
    const keys = textOf(name)?.match(/(\\.|[^.[\]])+/g) ?? [];
    const text = `${value ?? ''}`;
    // Helm refuses an index this large, too.
    if (!keys.some(key => Number(key) > 2 ** 16)) {
      set(
        values,
        keys.map(key => key.replaceAll('\\', '')),
        forceString ? text : typed(text),
      );
    }
  }
  return values;
}

/** The Helm values that one source of an Application holds itself. They win over its files. */
export function applicationLayers(unit: Unit, index: number): ValueLayer[] {
  const { helm } = sourcesOf(unit.object!)[index];
  const { path } = placeOfUnit(unit);
  const parameters = mappingsIn(helm?.parameters);
  // Argo CD ignores `values` once there is a `valuesObject`.
  const inline =
    helm?.values && !helm.valuesObject
      ? textLayer(`the \`helm.values\` text in ${path}`, helm.values)
      : {
          name: path,
          values: helm?.valuesObject ?? {},
          at: placeInSource(unit, index, 'helm/valuesObject'),
        };
  return parameters.length > 0
    ? [
        inline,
        {
          name: `the \`helm.parameters\` in ${path}`,
          values: valuesOf(parameters),
        },
      ]
    : [inline];
}
