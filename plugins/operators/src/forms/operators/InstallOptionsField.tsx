import { JsonObject } from '@backstage/types';
import {
  InstallOptions,
  MethodName,
  SecretSlotChoice,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { merge, pick } from 'lodash';
import { Translate, useText } from '../../useText';
import { useMethods } from '../api/useBackend';
import { FULL_ROW } from '../controls/FieldGrid';
import { Select } from '../controls/Select';
import { withEntry } from '../schema/Schema';
import { SecretSlots } from '../secrets/SecretSlots';
import { SettingsField, SettingsProps } from './SettingsField';
import { installFields } from './settingsSchema';

function enterpriseSlots(
  { baseRepo }: InstallOptions,
  t: Translate,
): SecretSlotChoice[] {
  if (baseRepo?.edition !== 'enterprise') {
    return [];
  }
  const keys = {
    git: baseRepo.url?.startsWith('ssh:')
      ? ['identity', 'known_hosts']
      : ['username', 'password'],
    charts: ['.dockerconfigjson'],
    images: ['.dockerconfigjson'],
  };
  return (['git', 'charts', 'images'] as const).map(name => ({
    name,
    title: t(`forms.operators.credentials.${name}`),
    keys: keys[name].map(key => ({ name: key })),
  }));
}

/** How to install an operator: the method, its settings and its credentials. */
export function InstallOptionsField(props: SettingsProps) {
  const t = useText();
  const { field, recipe, inherited, value, onChange } = props;
  const own = (value ?? {}) as InstallOptions;
  const options: InstallOptions = merge({}, inherited, own);
  const within = (name: string) => (field ? `${field}.${name}` : name);
  const methods = useMethods(recipe).value?.items ?? [];
  const offered =
    recipe?.methods ??
    methods.filter(each => each.offered).map(({ name }) => name);

  /** What was typed stays, as far as the new method takes it. */
  const chooseMethod = (method: MethodName | undefined) =>
    onChange(
      withEntry(
        pick(value, installFields(methods, method)) as JsonObject,
        'method',
        method,
      ),
    );

  return (
    <>
      <div style={FULL_ROW}>
        <Select
          field={within('method')}
          label={t('forms.labels.method')}
          help={recipe && t('forms.help.method')}
          required={!recipe}
          options={offered.map(method => ({
            value: method,
            label: t(`forms.operators.methods.${method}`),
            detail: t(`forms.operators.methodHelp.${method}`),
          }))}
          none={
            recipe && !inherited?.method
              ? t('forms.operators.automatic')
              : undefined
          }
          value={options.method}
          onChange={chooseMethod}
        />
      </div>
      <SettingsField {...props} />
      <SecretSlots
        field={within('secrets')}
        slots={
          installFields(methods, options.method).includes('secrets')
            ? enterpriseSlots(options, t)
            : []
        }
        noneOf={() => t('forms.secrets.referenced')}
        value={own.secrets}
        onChange={secrets =>
          onChange(withEntry(value, 'secrets', secrets as JsonObject))
        }
      />
    </>
  );
}
