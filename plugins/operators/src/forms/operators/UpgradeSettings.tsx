import { JsonObject } from '@backstage/types';
import { InstallOptions } from '@operator-onboarding/backstage-plugin-operators-common';
import { useText } from '../../useText';
import { useBackend } from '../api/useBackend';
import { Hint } from '../controls/Hint';
import { Waiting } from '../controls/Waiting';
import { Overrides } from '../overrides/Overrides';
import { RequestProps } from '../request/DraftRequest';
import { patched } from '../schema/mergePatch';
import { ownSettings } from './ownSettings';
import { SettingsField } from './SettingsField';

/** Opens on the settings in Git. The request holds only those that the user changes. */
export function UpgradeSettings(props: RequestProps) {
  const t = useText();
  const { operator = '', clusters: [cluster] = [''] } = props.request;
  const answer = useBackend(
    client => Promise.all([client.getOperators(), client.getRecipes()]),
    [],
  );
  if (!answer.value) {
    return <Waiting answer={answer} />;
  }
  const [operators, recipes] = answer.value;
  const installOn = (name: string) =>
    operators.items.find(
      each => each.name === operator && each.cluster === name,
    );
  const inGit = (name: string) => ({
    ...installOn(name)?.settings,
    method: installOn(name)?.method,
  });
  const install = installOn(cluster);
  if (!install) {
    return (
      <Hint text={t('forms.operators.notInstalled', { cluster, operator })} />
    );
  }
  const { method, namespace, valuesHidden } = install;
  const recipe = recipes.items.find(({ name }) => name === install.recipe);
  const { field, value, onChange } = ownSettings(props);
  return (
    <>
      <Hint text={t('forms.operators.runs', { cluster, method, namespace })} />
      <SettingsField
        installed
        recipe={recipe}
        inherited={inGit(cluster)}
        field={field}
        value={value}
        onChange={onChange}
      />
      <Hint
        text={valuesHidden ? t('forms.operators.valuesHidden') : undefined}
      />
      <Overrides {...props}>
        {({ cluster: name, ...override }) => (
          <SettingsField
            {...override}
            installed
            recipe={recipe}
            inherited={
              patched(inGit(name) as JsonObject, value) as InstallOptions
            }
          />
        )}
      </Overrides>
    </>
  );
}
