import { JsonObject } from '@backstage/types';
import { noop } from 'lodash';
import { useText } from '../../useText';
import { FieldGrid } from '../controls/FieldGrid';
import { useFieldMemory } from '../memory/useMemory';
import { SecretSlotsProps, useSecretSlots } from '../secrets/SecretSlots';
import { YamlField } from '../yaml/YamlField';
import { FieldProps } from './FieldProps';
import { Followed, followNames } from './followNames';
import { FormOrYaml } from './FormOrYaml';
import { ObjectField } from './ObjectField';

const NO_SECRETS = { field: '', slots: [], onChange: noop };

/** A workload's values, as a form or as YAML, with the secrets that they need. */
export function ValuesEditor({
  help,
  secrets = NO_SECRETS,
  ...props
}: Omit<FieldProps<JsonObject>, 'label' | 'field'> & {
  secrets?: SecretSlotsProps;
}) {
  const label = useText()('forms.labels.values');
  const { schema, literal, value, onChange } = props;
  const slots = useSecretSlots(secrets);
  const added = useFieldMemory<Followed['added']>('followed names');

  function edit(changed: JsonObject | undefined) {
    const followed = followNames(schema, value, changed, added.current);
    added.current = followed.added;
    onChange(followed.values);
  }

  return (
    <FormOrYaml
      name={literal ? 'resource' : 'values'}
      form={
        <FieldGrid single={literal}>
          <ObjectField
            {...props}
            required
            field="values"
            companions={slots}
            onChange={edit}
          />
        </FieldGrid>
      }
      yaml={
        <>
          <YamlField
            {...props}
            field="values"
            label={label}
            help={help}
            onChange={read => onChange(read as JsonObject)}
          />
          {slots.map(({ element }) => element)}
        </>
      }
    />
  );
}
