import { JsonObject } from '@backstage/types';
import Box from '@material-ui/core/Box';
import { omit } from 'lodash';
import { useMemo, useState } from 'react';
import { useText } from '../../useText';
import { FieldGrid, FULL_ROW } from '../controls/FieldGrid';
import { FormScopeContext, useFormScope } from '../controls/FormScope';
import { FieldProps } from '../schema/FieldProps';
import { isMapping, itemsOf } from '../schema/Schema';
import { scalarEntries, SchemaField } from '../schema/SchemaField';
import { ItemOverrides } from './ItemOverrides';
import { OverrideMark } from './OverrideMark';

/** A value that is overridden whole, with its mark. */
function Marked(props: FieldProps) {
  const t = useText();
  const { schema, label, help, value, onChange } = props;
  const outer = useFormScope();
  const scope = useMemo(() => ({ ...outer, overriding: false }), [outer]);
  // Rows and YAML keep their own text, so a reset draws them anew.
  const [resets, setResets] = useState(0);
  // The planner joins maps, so a cluster lists only its own entries.
  const joined = scalarEntries(schema) && {
    schema: omit(schema, 'default'),
    help: `${help ?? ''} ${t('forms.overrides.joined')}`.trim(),
  };
  return (
    <Box display="flex" alignItems="flex-start" gridGap={12} style={FULL_ROW}>
      <Box flex={1} minWidth={0}>
        <FormScopeContext.Provider value={scope}>
          <FieldGrid key={resets}>
            <SchemaField {...props} {...joined} />
          </FieldGrid>
        </FormScopeContext.Provider>
      </Box>
      <Box flex="0 0 auto" minWidth={190}>
        {value !== undefined && (
          <OverrideMark
            name={label}
            onReset={() => {
              setResets(resets + 1);
              onChange(undefined);
            }}
          />
        )}
      </Box>
    </Box>
  );
}

/** One field of what differs on a cluster. Its schema's default is the shared value. */
export function OverrideField(props: FieldProps) {
  const { schema, field, value } = props;
  const { cluster } = useFormScope();
  const isNamedList =
    field.slice(0, field.lastIndexOf('.')) === `overrides.${cluster}` &&
    schema.items?.properties?.name &&
    (isMapping(value) ||
      (value === undefined && itemsOf(schema.default).length > 0));
  if (isNamedList) {
    return <ItemOverrides {...props} value={value as JsonObject | undefined} />;
  }
  return schema.properties ? <SchemaField {...props} /> : <Marked {...props} />;
}
