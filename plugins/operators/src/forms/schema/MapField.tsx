import { JsonObject, JsonValue } from '@backstage/types';
import Box from '@material-ui/core/Box';
import { escapeRegExp, uniqueId } from 'lodash';
import { useState } from 'react';
import { useText } from '../../useText';
import { ErrorText } from '../controls/ErrorText';
import { FULL_ROW } from '../controls/FieldGrid';
import { useErrors } from '../controls/FormScope';
import { TextInput } from '../controls/TextInput';
import { FieldProps } from './FieldProps';
import { parseScalar } from './parseScalar';
import { AddButton, RemoveButton } from './rows';

interface Row {
  id: string;
  name?: string;
  value?: JsonValue;
}

/** Pairs of a key and a scalar, such as labels. `schema` is that of the values. */
export function MapField({
  schema,
  field,
  label,
  value,
  onChange,
}: FieldProps<JsonObject>) {
  const t = useText();
  // Rows may lack a key, or share one, while they are typed. An object cannot.
  const [rows, setRows] = useState<Row[]>(() =>
    Object.entries(value ?? {}).map(([name, entry]) => ({
      id: uniqueId(),
      name,
      value: entry,
    })),
  );

  function change(next: Row[]) {
    setRows(next);
    const entries = next.flatMap(row =>
      row.name ? [[row.name, row.value ?? '']] : [],
    );
    onChange(entries.length > 0 ? Object.fromEntries(entries) : undefined);
  }
  const edit = (row: Row, fields: Partial<Row>) =>
    change(rows.map(each => (each === row ? { ...row, ...fields } : each)));

  return (
    <>
      <ErrorText errors={useErrors(field)} />
      {rows.map((row, index) => {
        const repeated =
          row.name &&
          rows.slice(0, index).some(({ name }) => name === row.name);
        return (
          <Box
            key={row.id}
            display="flex"
            alignItems="flex-start"
            gridGap={12}
            style={FULL_ROW}
          >
            <TextInput
              field={row.id}
              label={t('forms.schema.key')}
              help={repeated ? t('forms.schema.repeatedKey') : undefined}
              required={row.value !== undefined}
              inputProps={
                repeated
                  ? {
                      pattern: `(?!${escapeRegExp(row.name)}$).*`,
                      title: t('forms.schema.repeatedKey'),
                    }
                  : {}
              }
              value={row.name}
              onChange={name => edit(row, { name: name?.trim() })}
            />
            <TextInput
              field={row.id}
              label={t('forms.schema.value')}
              multiline={String(row.value).includes('\n')}
              value={row.value?.toString()}
              onChange={text =>
                edit(row, { value: text && parseScalar(text, schema) })
              }
            />
            <RemoveButton
              name={row.name ?? `${label} ${index + 1}`}
              onClick={() => change(rows.filter(each => each !== row))}
            />
          </Box>
        );
      })}
      <AddButton
        name={label}
        onClick={() => setRows([...rows, { id: uniqueId() }])}
      />
    </>
  );
}
