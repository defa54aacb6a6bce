import { JsonObject, JsonValue } from '@backstage/types';
import {
  Finding,
  OperatorsApi,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { cloneDeep, get, isEqual, isString, set, unset } from 'lodash';
import { isWithin } from '../controls/FormScope';
import { isError } from '../findings';
import { DraftRequest } from '../request/DraftRequest';
import { fieldOf } from '../request/places';
import { presetFormOf } from '../request/usePresetForm';
import { propertiesOf, Property, Schema } from '../schema/Schema';

/** The planner checks the request's shape, and only then its values, its secrets and the recipe's rules. */
const HIDDEN_STAGES = 3;
const STAND_IN = 'stand-in';
/** The fields whose value the user types. */
const TYPED = /^(name|namespace|values|overrides|secrets)(\.|$)/;

/** A value that a schema is likely to accept. For a pattern, the example in its hint serves. */
function standInFor(schema: Schema): JsonValue {
  const { type, items, pattern = '', patternHint = '' } = schema;
  if (schema.enum) return schema.enum[0];
  if (items) return [standInFor(items)];
  if (type === 'object') return { [STAND_IN]: STAND_IN };
  if (type === 'integer' || type === 'number') return schema.minimum ?? 1;
  const example = /such as ([^\s,]+)/.exec(patternHint)?.[1];
  return example && !new RegExp(pattern, 'u').test(STAND_IN)
    ? example
    : STAND_IN;
}

/** The property at a path through some values. */
function propertyAt(
  schema: Schema | undefined,
  values: JsonValue | undefined,
  [key, ...rest]: string[],
): Property | undefined {
  const property = schema?.items
    ? { name: key, schema: schema.items, required: true }
    : propertiesOf(schema ?? {}, values as JsonObject).find(
        ({ name }) => name === key,
      );
  return rest.length > 0
    ? propertyAt(property?.schema, get(values, [key]), rest)
    : property;
}

/**
 * The request as if these fields had not been typed: with what Git has, their
 * defaults, or stand-ins for those that are required and have neither.
 */
function without(request: DraftRequest, fields: string[], schema?: Schema) {
  const rest = cloneDeep(request);
  const standIns: JsonValue[] = [STAND_IN];
  for (const field of fields) {
    const [name, ...path] = field.split('.');
    const property =
      name === 'values' ? propertyAt(schema, request.values, path) : undefined;
    if (name === 'name' || name === 'namespace') {
      rest[name] = STAND_IN;
    } else if (name === 'secrets' && path.length > 0) {
      set(rest, [name, path[0]], { source: 'existing', name: STAND_IN });
    } else if (name === 'values' && get(rest.previous, path) !== undefined) {
      set(rest, field, get(rest.previous, path));
    } else if (property?.required && property.schema.default === undefined) {
      const standIn = standInFor(property.schema);
      set(rest, field, standIn);
      standIns.push(standIn);
    } else if (path.length > 0 && !/\.\d+$/.test(field)) {
      unset(rest, field);
    }
  }
  return { rest, standIns: standIns.flat().filter(isString) };
}

/**
 * The planner stops at the first stage that fails, so a bad name hides a bad
 * size. This plans again without the faulty fields, for the errors of the rest.
 */
export async function hiddenErrors(
  client: OperatorsApi,
  request: DraftRequest,
  findings: Finding[],
): Promise<Finding[]> {
  if (request.manifests || !(request.preset || request.verb === 'update')) {
    return [];
  }
  const fieldsOf = (errors: Finding[]) =>
    errors
      .map(error => fieldOf(error, request) ?? '')
      .filter(field => TYPED.test(field));
  const form = await presetFormOf(client, request).catch(() => undefined);
  const hidden: Finding[] = [];
  let asked = request;
  for (let round = 0; round < HIDDEN_STAGES; round++) {
    const faulty = fieldsOf([...findings.filter(isError), ...hidden]);
    const { rest: next, standIns } = without(
      request,
      faulty,
      form?.schema as Schema,
    );
    if (isEqual(next, asked)) break;
    asked = next;
    const found = (await client.preview([next])).findings.filter(isError);
    hidden.push(
      ...found.filter(error => {
        const [field] = fieldsOf([error]);
        // A stand-in namespace lacks what the real one may hold.
        const isElsewhere =
          faulty.includes('namespace') && error.code === 'workload-unknown';
        return (
          field &&
          !faulty.some(each => isWithin(field, each)) &&
          !isElsewhere &&
          !standIns.some(text => error.message.includes(text))
        );
      }),
    );
  }
  return hidden;
}
