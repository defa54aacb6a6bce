import { JsonValue } from '@backstage/types';
import {
  KubernetesObject,
  withoutServerFields,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { get, isEmpty } from 'lodash';
import { Translate } from '../../useText';
import { isMapping, Schema } from '../schema/Schema';
import { LineError, ParsedDocument, parseYaml } from './yamlText';

/** What a text means. With errors, `value` is not to be used. */
interface Reading<T> {
  value: T | undefined;
  errors: LineError[];
  lineOf(field: string): number;
}

/** The API server takes no more in one request, and nor does the planner. */
const MAX_MIB = 3;

function parse(text: string, t: Translate) {
  return text.length > MAX_MIB * 2 ** 20
    ? {
        documents: [],
        errors: [
          {
            line: 1,
            message: t('forms.yaml.tooLarge', { size: String(MAX_MIB) }),
          },
        ],
      }
    : parseYaml(text);
}

/** Reads one value. */
export function readValue(
  text: string,
  schema: Schema,
  t: Translate,
): Reading<JsonValue> {
  const {
    documents: [first, second],
    errors,
  } = parse(text, t);
  if (second) {
    errors.push({
      line: second.lineOf(''),
      message: t('forms.yaml.oneDocument'),
    });
  }
  if (first && schema.type === 'object' && !isMapping(first.value)) {
    errors.push({
      line: first.lineOf(''),
      message: t('forms.yaml.notMapping'),
    });
  }
  return { value: first?.value, errors, lineOf: first?.lineOf ?? (() => 1) };
}

/** `kubectl get` wraps several objects in a List. */
function unwrapped(document: ParsedDocument): ParsedDocument[] {
  const { value, lineOf } = document;
  if (
    !isMapping(value) ||
    !String(value.kind).endsWith('List') ||
    !Array.isArray(value.items)
  ) {
    return [document];
  }
  return value.items.flatMap((item, index) =>
    unwrapped({
      value: item,
      lineOf: field => lineOf(`items.${index}.${field}`),
    }),
  );
}

function errorsOf(
  { value, lineOf }: ParsedDocument,
  t: Translate,
): LineError[] {
  if (!isMapping(value)) {
    return [{ line: lineOf(''), message: t('forms.yaml.notManifest') }];
  }
  // A form's data is kept in the task's record, so a Secret's values must not enter it.
  const inClear =
    value.kind === 'Secret' && !value.sops
      ? ['data', 'stringData'].filter(field => !isEmpty(value[field]))
      : [];
  return [
    ...['apiVersion', 'kind', 'metadata.name']
      .filter(field => typeof get(value, field) !== 'string')
      .map(field => ({
        line: lineOf(field),
        message: t('forms.yaml.missing', { field }),
      })),
    ...inClear.map(field => ({
      line: lineOf(field),
      message: t('forms.yaml.secretInClear'),
    })),
  ];
}

/** Reads manifests, as their author would write them. Fields start with a manifest's index. */
export function readManifests(
  text: string,
  t: Translate,
): Reading<KubernetesObject[]> {
  const parsed = parse(text, t);
  const documents = parsed.documents.flatMap(unwrapped);
  const errors = [
    ...parsed.errors,
    ...documents.flatMap(each => errorsOf(each, t)),
  ];
  return {
    value:
      errors.length > 0
        ? undefined
        : documents.map(({ value }) =>
            withoutServerFields(value as KubernetesObject),
          ),
    errors,
    lineOf(field) {
      const [index, ...rest] = field.split('.');
      return documents[Number(index)]?.lineOf(rest.join('.')) ?? 1;
    },
  };
}
