import { JsonObject, JsonValue } from '@backstage/types';
import { findLast, isEmpty, omit, partition, sortBy, truncate } from 'lodash';
import { memo, useState } from 'react';
import { useText } from '../../useText';
import { ErrorText } from '../controls/ErrorText';
import { FULL_ROW } from '../controls/FieldGrid';
import { Fold } from '../controls/Fold';
import { isWithin, useFormScope } from '../controls/FormScope';
import { TextInput } from '../controls/TextInput';
import { Toggle } from '../controls/Toggle';
import { useFieldMemory } from '../memory/useMemory';
import { OverrideField } from '../overrides/OverrideField';
import { useStableCallback } from '../useStableCallback';
import { Companion, FieldProps } from './FieldProps';
import {
  isScalar,
  propertiesOf,
  Property,
  Schema,
  withEntry,
  withoutInapplicable,
} from './Schema';
import { SchemaField } from './SchemaField';

const FEW = 3;
const MANY = 20;

/** The start of a description, since a CRD's can run to pages. */
const briefly = ({ description = '' }: Schema): string =>
  truncate(description.split('\n\n')[0].replace(/\s+/g, ' '), {
    length: 220,
    separator: ' ',
    omission: '…',
  });

/** Memoised, so that a keystroke redraws only the fields on the way to it. */
const Entry = memo(function EntryField({
  name,
  onSet,
  ...props
}: Omit<FieldProps, 'label' | 'onChange'> & {
  name: string;
  onSet(name: string, value?: JsonValue): void;
}) {
  const Field = useFormScope().overriding ? OverrideField : SchemaField;
  return (
    <Field
      {...props}
      label={props.schema.title ?? name}
      help={briefly(props.schema)}
      onChange={value => onSet(name, value)}
    />
  );
});

function Searchable({
  properties,
  draw,
}: {
  properties: Property[];
  draw(property: Property): JSX.Element[];
}) {
  const t = useText();
  const [search, setSearch] = useState<string>();
  const matches = ({ name, schema }: Property) =>
    `${name} ${schema.title ?? ''}`
      .toLowerCase()
      .includes(search?.trim().toLowerCase() ?? '');
  return (
    <>
      {properties.length > MANY && (
        <div style={FULL_ROW}>
          <TextInput
            type="search"
            field="search"
            label={t('forms.schema.search')}
            value={search}
            onChange={setSearch}
          />
        </div>
      )}
      {properties.filter(matches).flatMap(draw)}
    </>
  );
}

/** An object's fields: what is required or already set, then the rest, folded away. `field` is empty for the request itself. */
export function ObjectField({
  schema,
  field,
  literal,
  required,
  value,
  onChange,
  companions = [],
}: Omit<FieldProps<JsonObject>, 'label'> & { companions?: Companion[] }) {
  const t = useText();
  // Fixed at first sight, so that no field jumps away while it is typed in.
  const [setAtFirst] = useState(() => Object.keys(value ?? {}));
  // The values of fields that a setting has switched off, kept for when it is switched on again.
  const setAside = useFieldMemory<JsonObject>(`set aside ${field} ${literal}`);
  const applying = propertiesOf(schema, value);
  const onSet = useStableCallback((name: string, entry?: JsonValue) => {
    const waiting = omit(
      setAside.current,
      applying.map(each => each.name),
    );
    const all = withEntry({ ...waiting, ...value }, name, entry);
    const next = withoutInapplicable(schema, all);
    setAside.current = omit(all, Object.keys(next ?? {}));
    onChange(next);
  });
  // A CRD lists its fields by the alphabet, so groups would break up the inputs.
  const properties = literal
    ? sortBy(applying, [each => !each.required, each => !isScalar(each.schema)])
    : applying;
  const fieldOf = ({ name }: Property) => (field ? `${field}.${name}` : name);

  const isShown = (property: Property): boolean => {
    const leader = properties.find(({ name }) => name === property.follows);
    return leader
      ? isShown(leader)
      : property.required ||
          [...setAtFirst, ...(schema['x-shown'] ?? [])].includes(property.name);
  };
  const [shown, rest] = partition(properties, isShown);
  // Companions follow their setting, unless that is untouched and folded away, which would hide them.
  const anchorOf = ({ follows }: Companion) =>
    findLast(
      value?.[follows!] === undefined ? shown : properties,
      each =>
        follows !== undefined && [each.name, each.follows].includes(follows),
    );
  const companionsOf = (property?: Property) =>
    companions
      .filter(each => anchorOf(each) === property)
      .map(({ element }) => element);
  const draw = (property: Property) => [
    <Entry
      key={property.name}
      name={property.name}
      field={fieldOf(property)}
      schema={property.schema}
      literal={literal}
      required={property.required && (required || !isEmpty(value))}
      value={value?.[property.name]}
      onSet={onSet}
    />,
    ...companionsOf(property),
  ];
  const stray = useFormScope().errors.filter(
    ({ place }) =>
      isWithin(place.field, field) &&
      !properties.some(each => isWithin(place.field, fieldOf(each))),
  );
  const others = <Searchable properties={rest} draw={draw} />;

  return (
    <>
      <ErrorText errors={stray} />
      {shown.flatMap(draw)}
      {rest.length <= FEW || (shown.length === 0 && rest.length <= MANY) ? (
        others
      ) : (
        <Fold
          title={t('forms.schema.more', { number: String(rest.length) })}
          fields={rest.map(fieldOf)}
        >
          {others}
        </Fold>
      )}
      {companionsOf(undefined)}
      {literal && isEmpty(value) && !schema.required?.length && (
        <Toggle
          field="empty"
          label={t('forms.schema.keepEmpty')}
          value={value !== undefined}
          onChange={keep => onChange(keep ? {} : undefined)}
        />
      )}
    </>
  );
}
