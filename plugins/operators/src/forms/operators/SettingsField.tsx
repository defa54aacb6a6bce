import { JsonObject } from '@backstage/types';
import Alert from '@material-ui/lab/Alert';
import {
  InstallOptions,
  RecipeChoice,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { merge } from 'lodash';
import { CodeSpans } from '../../components/CodeSpans';
import { useText } from '../../useText';
import { useBackend, useMethods } from '../api/useBackend';
import { FULL_ROW } from '../controls/FieldGrid';
import { useFormScope } from '../controls/FormScope';
import { Hint } from '../controls/Hint';
import { Waiting } from '../controls/Waiting';
import { patchBetween, patched } from '../schema/mergePatch';
import { ObjectField } from '../schema/ObjectField';
import { withDefaults } from '../schema/Schema';
import { settingsSchema } from './settingsSchema';
import { versionAdvice } from './versionAdvice';

export interface SettingsProps {
  /** Empty where the settings are the request's own fields. */
  field: string;
  recipe?: RecipeChoice;
  /** What the form starts from, and the request need not repeat. */
  inherited?: InstallOptions;
  installed?: boolean;
  value?: JsonObject;
  onChange(value: JsonObject | undefined): void;
}

/** An operator's settings, with the packages and channels that the cluster serves. */
export function SettingsField({
  recipe,
  inherited,
  installed,
  ...props
}: SettingsProps) {
  const t = useText();
  const { cluster } = useFormScope();
  const options: InstallOptions = merge({}, inherited, props.value);
  const methods = useMethods(recipe);
  const method = methods.value?.items.find(
    ({ name }) => name === options.method,
  );
  const usesOlm = method?.usesCatalog;
  const { value: packages } = useBackend(
    client => (usesOlm && cluster ? client.getPackages(cluster) : undefined),
    [usesOlm, cluster],
  );
  if (!methods.value) {
    return <Waiting answer={methods} />;
  }
  const current = installed ? inherited?.version : undefined;
  const advice = versionAdvice(t, options.version, current, recipe);
  const schema = settingsSchema({
    t,
    recipe,
    method,
    packages: packages?.items ?? [],
    options,
    installed,
    current,
  });
  // The user edits the Helm values whole, and an upgrade or an override takes the difference.
  const base = inherited?.values;
  const mapHelmValues = (
    settings: JsonObject | undefined,
    convert: typeof patched,
  ) =>
    base && settings?.values
      ? { ...settings, values: convert(base, settings.values) }
      : settings;
  return (
    <>
      {advice && (
        <Alert severity="warning" style={FULL_ROW}>
          <CodeSpans text={advice} />
        </Alert>
      )}
      <ObjectField
        key={options.method}
        required
        field={props.field}
        schema={withDefaults(schema, inherited as JsonObject)}
        value={mapHelmValues(props.value, patched)}
        onChange={settings =>
          props.onChange(mapHelmValues(settings, patchBetween))
        }
      />
      <Hint text={packages?.problem} />
    </>
  );
}
