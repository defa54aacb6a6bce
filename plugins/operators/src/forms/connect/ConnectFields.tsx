import {
  ConnectChoices,
  ConnectOptions,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { isUndefined, omitBy } from 'lodash';
import { useRef } from 'react';
import { useText } from '../../useText';
import { usePreview } from '../api/usePreview';
import { FieldGrid } from '../controls/FieldGrid';
import { Hint } from '../controls/Hint';
import { MultiPicker } from '../controls/MultiPicker';
import { Select } from '../controls/Select';
import { Toggle } from '../controls/Toggle';
import { Waiting } from '../controls/Waiting';
import { DraftRequest } from '../request/DraftRequest';
import { VariableName } from './VariableName';

interface Props {
  request: DraftRequest;
  options: ConnectOptions;
  /** What goes before an option's name in the request. */
  under?: string;
  onChange(fields: ConnectOptions): void;
}

/** The options of a connection. The plan says what there is to choose. */
export function ConnectFields({
  request,
  options,
  under = '',
  onChange,
}: Props) {
  const t = useText();
  const preview = usePreview(request);
  // A mistyped name stops the plan, and must not take its own field away.
  const known = useRef<ConnectChoices>();
  known.current = preview.value?.connect ?? known.current;
  if (!known.current) {
    return preview.loading || preview.error ? (
      <Waiting answer={preview} />
    ) : (
      <Hint text={t('forms.connect.unplanned')} />
    );
  }
  const { users, containers, variables, secretsElsewhere, ...chosen } =
    known.current;
  return (
    <>
      {users.length > 1 && !request.parent && (
        <Select
          field={`${under}user`}
          label={t('forms.labels.user')}
          options={users.map(value => ({ value, label: value }))}
          value={options.user ?? chosen.user}
          onChange={user => onChange({ user })}
        />
      )}
      {containers.length > 1 && (
        <MultiPicker
          field={`${under}containers`}
          label={t('forms.labels.containers')}
          options={containers.map(({ id }) => ({ value: id, label: id }))}
          value={
            options.containers ??
            containers.filter(each => each.chosen).map(({ id }) => id)
          }
          onChange={ids => onChange({ containers: ids })}
        />
      )}
      {secretsElsewhere.length > 0 && (
        <Toggle
          field={`${under}secretsCopied`}
          label={t('forms.labels.secretsCopied')}
          help={t('forms.connect.secretsCopiedHelp', {
            secrets: secretsElsewhere.map(name => `\`${name}\``).join(', '),
          })}
          value={options.secretsCopied ?? chosen.secretsCopied}
          onChange={secretsCopied => onChange({ secretsCopied })}
        />
      )}
      {variables.length > 0 && (
        <FieldGrid>
          <Hint text={t('forms.connect.names')} />
          {variables.map(variable => (
            <VariableName
              key={variable.id}
              field={`${under}variables.${variable.id}`}
              variable={variable}
              value={options.variables?.[variable.id]}
              onChange={name =>
                onChange({
                  variables: omitBy(
                    { ...options.variables, [variable.id]: name },
                    isUndefined,
                  ) as ConnectOptions['variables'],
                })
              }
            />
          ))}
        </FieldGrid>
      )}
    </>
  );
}
