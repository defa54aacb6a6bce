import { JsonObject } from '@backstage/types';
import { omit } from 'lodash';
import { useText } from '../../useText';
import { Fold } from '../controls/Fold';
import { ErrorsOf } from '../controls/FormScope';
import { TextInput } from '../controls/TextInput';
import { Toggle } from '../controls/Toggle';
import { InstallOptionsField } from '../operators/InstallOptionsField';
import { RequestProps } from '../request/DraftRequest';

/** Lets a custom resource bring along an operator that has no recipe. */
export function OwnOperator({ request, update }: RequestProps) {
  const t = useText();
  const install = request.install as JsonObject | undefined;
  const operator = install?.operator as string | undefined;
  return (
    <>
      <Toggle
        field="withOperator"
        label={t('forms.create.withOperator')}
        help={t('forms.create.withOperatorHelp')}
        value={install !== undefined}
        onChange={on =>
          update({ install: on ? { method: 'helm' } : undefined })
        }
      />
      {install && (
        <Fold
          initiallyOpen
          title={t('forms.labels.install')}
          fields={['install']}
        >
          <ErrorsOf except fields={['install.operator']}>
            <InstallOptionsField
              field="install"
              value={omit(install, 'operator')}
              onChange={options =>
                update({ install: { ...options, operator } })
              }
            />
          </ErrorsOf>
          <TextInput
            field="install.operator"
            label={t('forms.operators.otherName')}
            help={t('forms.create.operatorNameHelp')}
            value={operator}
            onChange={name =>
              update({ install: { ...install, operator: name?.trim() } })
            }
          />
        </Fold>
      )}
    </>
  );
}
