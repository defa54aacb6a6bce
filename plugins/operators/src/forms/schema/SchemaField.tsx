import { JsonObject, JsonValue } from '@backstage/types';
import { isEmpty, isEqual, omitBy } from 'lodash';
import { Fold } from '../controls/Fold';
import { YamlField } from '../yaml/YamlField';
import { FieldProps } from './FieldProps';
import { ListField } from './ListField';
import { MapField } from './MapField';
import { ObjectField } from './ObjectField';
import { ScalarField, ScalarListField } from './ScalarField';
import { isMapping, isScalar, itemsOf, Schema } from './Schema';

const isNested = (value: unknown) =>
  typeof value === 'object' && value !== null;

export function scalarEntries({
  additionalProperties: entries,
}: Schema): Schema | undefined {
  return typeof entries === 'object' && isScalar(entries) ? entries : undefined;
}

/**
 * A field's default. The backend fills a preset's default items (those with
 * `x-order`) with one cluster's defaults. They are taken out again, or an edit
 * of one field would copy them to the other clusters.
 */
function defaultOf({ default: value, items }: Schema): JsonValue | undefined {
  return items?.['x-order'] && Array.isArray(value)
    ? itemsOf(value).map(item =>
        omitBy(item, (entry, key) =>
          isEqual(entry, items.properties?.[key]?.default),
        ),
      )
    : value;
}

/** The value of an emptied editor. An absent one would bring back a default that the editor no longer shows. */
function emptyOf({ default: value }: Schema): JsonValue | undefined {
  if (!isNested(value) || isEmpty(value)) {
    return undefined;
  }
  return Array.isArray(value) ? [] : {};
}

/** Draws one value. What no control can show whole is edited as YAML, so nothing is lost. */
export function SchemaField(props: FieldProps) {
  const { schema, field, label, help, required } = props;
  const value = props.value ?? defaultOf(schema);
  const asList = { ...props, value: value as JsonValue[] | undefined };
  const asObject = { ...props, value: value as JsonObject | undefined };
  const isList = value === undefined || Array.isArray(value);
  const isObject = value === undefined || isMapping(value);
  const hasNested = Object.values(value ?? {}).some(isNested);
  const entries = scalarEntries(schema);

  if (isScalar(schema) && !isNested(value)) {
    return <ScalarField {...props} value={value} />;
  }
  if (schema.items && isScalar(schema.items) && isList && !hasNested) {
    return <ScalarListField {...asList} />;
  }

  const onEdit = (edited?: JsonValue) =>
    props.onChange(edited ?? emptyOf(schema));

  function content() {
    if (
      schema.items?.properties &&
      isList &&
      (asList.value ?? []).every(isMapping)
    ) {
      return <ListField {...asList} />;
    }
    if (schema.properties && isObject) {
      return <ObjectField {...asObject} />;
    }
    if (entries && isObject && !hasNested) {
      return <MapField {...asObject} schema={entries} onChange={onEdit} />;
    }
    return (
      <YamlField {...props} help={undefined} value={value} onChange={onEdit} />
    );
  }
  return (
    <Fold
      title={label}
      help={help}
      fields={[field]}
      initiallyOpen={required || !isEmpty(value)}
    >
      {content()}
    </Fold>
  );
}
