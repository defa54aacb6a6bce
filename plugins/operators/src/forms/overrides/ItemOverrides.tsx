import { JsonObject, JsonValue } from '@backstage/types';
import Button from '@material-ui/core/Button';
import { difference, omit } from 'lodash';
import { useText } from '../../useText';
import { FULL_ROW } from '../controls/FieldGrid';
import { Fold } from '../controls/Fold';
import { useFormScope } from '../controls/FormScope';
import { Hint } from '../controls/Hint';
import { FieldProps } from '../schema/FieldProps';
import { patched } from '../schema/mergePatch';
import { ObjectField } from '../schema/ObjectField';
import { itemsOf, withDefaults, withEntry } from '../schema/Schema';
import { OverrideMark } from './OverrideMark';

/** What differs on a cluster in the items of a shared list, by their names. */
export function ItemOverrides({
  schema,
  field,
  label,
  value,
  onChange,
}: Omit<FieldProps, 'value'> & { value?: JsonObject }) {
  const t = useText();
  const { cluster = '' } = useFormScope();
  const shared = itemsOf(schema.default);
  const names = shared.map(({ name }) => String(name ?? ''));
  const item = {
    ...schema.items,
    properties: omit(schema.items!.properties, 'name'),
  };
  const set = (name: string, own?: JsonValue) =>
    onChange(withEntry(value, name, own));
  const ownList = () =>
    shared.map((each, index) => patched(each, value?.[names[index]] ?? {})!);

  return (
    <Fold title={label} fields={[field]} initiallyOpen>
      {names.map((name, index) => (
        <Fold
          key={index}
          title={name || String(index + 1)}
          fields={[`${field}.${index}`]}
          initiallyOpen={names.length === 1 || value?.[name] !== undefined}
        >
          <ObjectField
            field={`${field}.${index}`}
            schema={withDefaults(item, shared[index])}
            value={value?.[name] as JsonObject | undefined}
            onChange={own => set(name, own)}
          />
        </Fold>
      ))}
      {difference(Object.keys(value ?? {}), names).map(name => (
        <div key={name} role="alert" style={FULL_ROW}>
          <Hint text={t('forms.overrides.orphan', { name, cluster })} />
          <OverrideMark name={name} onReset={() => set(name)} />
        </div>
      ))}
      <div style={FULL_ROW}>
        <Button
          size="small"
          color="primary"
          onClick={() => onChange(ownList())}
        >
          {t('forms.overrides.ownList', { cluster })}
        </Button>
      </div>
    </Fold>
  );
}
