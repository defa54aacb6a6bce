import {
  OperatorsApi,
  parseObjectRef,
  PresetForm,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { omit, pick } from 'lodash';
import { useEffect } from 'react';
import { useText } from '../../useText';
import { useBackend } from '../api/useBackend';
import { ErrorsOf } from '../controls/FormScope';
import { Hint } from '../controls/Hint';
import { Waiting } from '../controls/Waiting';
import { DraftRequest, RequestProps } from '../request/DraftRequest';
import { presetFormOf } from '../request/usePresetForm';
import { resourceSchema, Schema } from '../schema/Schema';
import { ValuesEditor } from '../schema/ValuesEditor';
import { neededSlots } from '../secrets/SecretSlots';
import { DataChoice, removedParts } from './DataChoice';
import { ResourceFields } from './ResourceFields';

async function openWorkload(client: OperatorsApi, request: DraftRequest) {
  const { workload = '', clusters: [cluster] = [''] } = request;
  const inGit = await client.getWorkload(cluster, workload);
  const form: PresetForm | undefined = await presetFormOf(client, request);
  // With no CRD to be had, the resource can still be edited as YAML.
  const crdSchema = await client
    .getKind(cluster, parseObjectRef(workload)!)
    .then(
      ({ schema }) => schema,
      () => undefined,
    );
  const ownSchema = resourceSchema(crdSchema ?? {});
  return {
    inGit,
    preset: form?.preset,
    schema: (form?.schema as Schema) ?? ownSchema,
    ownSchema,
  };
}

/** Opens on the values in Git, and sends them back as `previous`. */
export function UpdateSettings(props: RequestProps) {
  const t = useText();
  const { request, update } = props;
  const { values, previous, destroyData } = request;
  const answer = useBackend(
    client => openWorkload(client, request),
    [request.workload, request.clusters?.[0]],
  );
  const opened = answer.value;
  const removed = opened?.preset ? removedParts(previous, values) : [];

  useEffect(() => {
    if (opened && !previous) {
      update({
        previous: opened.inGit.values,
        values: { ...opened.inGit.values, ...values },
      });
    } else if (opened && removed.length === 0 && destroyData !== undefined) {
      update({ destroyData: undefined });
    }
  });

  if (!opened || !previous) {
    return <Waiting answer={answer} />;
  }
  const { inGit, preset, schema, ownSchema } = opened;
  const own = Object.keys(inGit.resource ?? {});
  const had = neededSlots(preset?.secrets ?? [], [previous]);
  return (
    <>
      <Hint text={t('forms.dayTwo.opened', { path: inGit.path })} />
      <ErrorsOf except fields={own.map(key => `values.${key}`)}>
        <ValuesEditor
          schema={schema}
          literal={!preset}
          value={omit(values, own)}
          onChange={changed =>
            update({ values: { ...changed, ...pick(values, own) } })
          }
          secrets={{
            field: 'secrets',
            slots: neededSlots(preset?.secrets ?? [], [values ?? {}]),
            noneOf: slot =>
              had.includes(slot) ? t('forms.secrets.keep') : undefined,
            value: request.secrets,
            onChange: secrets => update({ secrets }),
          }}
        />
      </ErrorsOf>
      {inGit.resource && (
        <ResourceFields
          {...props}
          kind={parseObjectRef(request.workload!)!.kind}
          schema={ownSchema}
          inGit={inGit.resource}
        />
      )}
      {removed.length > 0 && (
        <DataChoice
          {...props}
          title={t('forms.dayTwo.removedData', { names: removed.join(', ') })}
        />
      )}
    </>
  );
}
