import { JsonObject } from '@backstage/types';
import { isPlainObject } from 'lodash';
import { KINDS } from '../../base/kinds';
import { mappingsIn } from '../../repository/fields';
import { DeployedObject } from '../../repository/types';
import { readYaml, YamlFile } from '../../yaml/readYaml';
import { InstalledOperator, ValueLayer } from '../InstalledOperator';
import { RecognitionContext } from '../recognition';
import { mergeValues } from './values';

function valuesIn(file: YamlFile | undefined): JsonObject | undefined {
  const [values = {}] = file?.documents ?? [];
  const readable =
    file &&
    !file.problem &&
    isPlainObject(values) &&
    !('sops' in (values as JsonObject));
  return readable ? (values as JsonObject) : undefined;
}

export function fileLayer(
  { snapshot }: RecognitionContext,
  path: string,
): ValueLayer {
  const values = valuesIn(snapshot.yaml(path));
  return {
    name: path,
    values,
    at: values && { path, document: 0, pointer: '' },
  };
}

/** Values held in a string, which cannot be spliced. */
export function textLayer(name: string, text: unknown): ValueLayer {
  return {
    name,
    values: typeof text === 'string' ? valuesIn(readYaml(text)) : undefined,
  };
}

/** The values under one key of a Secret or a ConfigMap. */
export function keyLayer(
  context: RecognitionContext,
  holder: DeployedObject,
  key: string,
): ValueLayer {
  const { object, ref, generatedFrom } = holder;
  if (generatedFrom?.[key]) {
    return fileLayer(context, generatedFrom[key]);
  }
  const clear =
    ref.kind === KINDS.configMap.kind ? object.data : object.stringData;
  return textLayer(
    `${ref.kind} ${ref.name}`,
    object.sops ? undefined : clear?.[key],
  );
}

export function helmReleaseLayers(
  context: RecognitionContext,
  release: DeployedObject,
): ValueLayer[] {
  const { spec } = release.object;
  const referenced = mappingsIn(spec.valuesFrom)
    .filter(reference => !reference.targetPath)
    .flatMap(({ kind, name, valuesKey = 'values.yaml', optional }) => {
      const holder = context.cluster.find({
        group: '',
        kind,
        name,
        namespace: release.ref.namespace,
      });
      if (holder) {
        return [keyLayer(context, holder, valuesKey)];
      }
      return optional ? [] : [{ name: `${kind} ${name}` }];
    });
  return [
    ...referenced,
    {
      name: release.declaredAt.path,
      values: spec.values ?? {},
      at: { ...release.declaredAt, pointer: '/spec/values' },
    },
  ];
}

export function withLayers(
  valueLayers: ValueLayer[],
): Pick<InstalledOperator, 'values' | 'valueLayers'> {
  return {
    valueLayers,
    values: mergeValues(...valueLayers.map(layer => layer.values)),
  };
}
