import { JsonObject } from '@backstage/types';
import { difference, omit } from 'lodash';
import { useMemo } from 'react';
import { useText } from '../../useText';
import { ConnectNew } from '../connect/ConnectSettings';
import { Waiting } from '../controls/Waiting';
import { followRenames } from '../overrides/followRenames';
import { mapOverrides } from '../overrides/mapOverrides';
import { OverrideProps, Overrides } from '../overrides/Overrides';
import { DraftRequest, RequestProps } from '../request/DraftRequest';
import { ObjectField } from '../schema/ObjectField';
import {
  effectiveValues,
  propertiesOf,
  Schema,
  withDefaults,
} from '../schema/Schema';
import { ValuesEditor } from '../schema/ValuesEditor';
import { neededSlots } from '../secrets/SecretSlots';
import { ManifestsEditor } from './ManifestsEditor';
import { MissingOperator } from './MissingOperator';
import { OwnOperator } from './OwnOperator';
import { useCreateForm } from './useCreateForm';

/** One cluster's overrides. Its fields start on the shared values, or else on that cluster's defaults. */
function OverriddenValues({
  request,
  cluster,
  ...props
}: OverrideProps & { request: DraftRequest }) {
  const form = useCreateForm(request, cluster);
  const schema = useMemo(
    () =>
      form.value && withDefaults(form.value.schema as Schema, request.values),
    [form.value, request.values],
  );
  return schema ? (
    <ObjectField {...props} schema={schema} />
  ) : (
    <Waiting answer={form} />
  );
}

/** A cluster's overrides, less those that a change of the shared values switches off. */
function stillApplying(
  schema: Schema,
  own: JsonObject,
  before?: JsonObject,
  after?: JsonObject,
): JsonObject {
  const applying = (shared?: JsonObject) =>
    propertiesOf(schema, { ...shared, ...own }).map(({ name }) => name);
  return omit(own, difference(applying(before), applying(after)));
}

function PresetSettings(props: RequestProps) {
  const t = useText();
  const { request, update } = props;
  const form = useCreateForm(request);
  if (!form.value) {
    return <Waiting answer={form} />;
  }
  const { preset, operator } = form.value;
  const schema = form.value.schema as Schema;
  const onEachCluster = [{}, ...Object.values(request.overrides ?? {})].map(
    (own: JsonObject) => effectiveValues(schema, { ...request.values, ...own }),
  );
  return (
    <>
      <ValuesEditor
        schema={schema}
        help={t('forms.help.values')}
        value={request.values}
        onChange={values =>
          update({
            values,
            overrides: followRenames(
              mapOverrides(request.overrides, own =>
                stillApplying(schema, own, request.values, values),
              ),
              effectiveValues(schema, request.values),
              effectiveValues(schema, values),
            ),
          })
        }
        secrets={{
          field: 'secrets',
          slots: neededSlots(preset.secrets, onEachCluster),
          value: request.secrets,
          onChange: secrets => update({ secrets }),
        }}
      />
      <Overrides {...props}>
        {override => <OverriddenValues {...override} request={request} />}
      </Overrides>
      {preset.connectable && <ConnectNew {...props} />}
      <MissingOperator {...props} name={operator.name} />
    </>
  );
}

/** What a new workload is made of: a preset's values, or manifests. */
export function CreateSettings(props: RequestProps) {
  return props.request.manifests ? (
    <>
      <ManifestsEditor {...props} />
      <OwnOperator {...props} />
    </>
  ) : (
    <PresetSettings {...props} />
  );
}
