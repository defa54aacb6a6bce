import {
  ClusterDifference,
  Promotion,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { partition } from 'lodash';
import { useRef } from 'react';
import { useText } from '../../useText';
import { useBackend } from '../api/useBackend';
import { usePreview } from '../api/usePreview';
import { FULL_ROW } from '../controls/FieldGrid';
import { Fold } from '../controls/Fold';
import { Hint } from '../controls/Hint';
import { Waiting } from '../controls/Waiting';
import { MissingOperator } from '../create/MissingOperator';
import { FindingList } from '../preview/FindingList';
import { RequestProps } from '../request/DraftRequest';
import { Schema, withEntry } from '../schema/Schema';
import { SchemaField } from '../schema/SchemaField';
import { SecretSlots } from '../secrets/SecretSlots';
import { isTaken } from './choices';
import { Differences } from './Differences';

function OwnValue({
  row,
  request,
  update,
}: RequestProps & { row: ClusterDifference }) {
  const { id, label } = row;
  const schema = row.schema as Schema;
  return (
    <SchemaField
      field={`values.${id}`}
      label={label}
      help={schema.description}
      schema={schema}
      value={request.values?.[id]}
      onChange={value =>
        update({ values: withEntry(request.values, id, value) })
      }
    />
  );
}

/** Lets the user say how to install the operator, where the target cannot get it as the source has it. */
function OperatorOfTarget(props: RequestProps) {
  const preset = useBackend(
    client => client.getWorkloads(),
    [],
  ).value?.items.find(({ ref }) => ref === props.request.workload)?.preset;
  return preset ? (
    <MissingOperator
      {...props}
      name={preset.split('/')[0]}
      request={{ ...props.request, preset }}
    />
  ) : null;
}

/** The differences between the clusters, and the values and Secrets that the target needs of its own. */
export function PromoteSettings(props: RequestProps) {
  const t = useText();
  const { request, update } = props;
  const preview = usePreview(request);
  // A half-typed request is not planned, and its inputs must not vanish under the cursor.
  const last = useRef<Promotion>();
  last.current = preview.value?.promotion ?? last.current;
  const promotion = last.current;
  const findings = preview.value?.findings ?? [];
  if (!promotion) {
    return preview.value ? (
      <div style={FULL_ROW}>
        <FindingList findings={findings} />
      </div>
    ) : (
      <Waiting answer={preview} />
    );
  }

  const { from, differences, secrets } = promotion;
  const names = { from, to: request.clusters?.join(', ') ?? '' };
  const [own, others] = partition(
    differences.filter(({ schema }) => schema),
    'stays',
  );
  const asked = own.filter(row => !isTaken(request, row));
  const input = (row: ClusterDifference) => (
    <OwnValue key={row.id} row={row} {...props} />
  );
  const cannotInstall = findings.some(
    ({ severity, place }) =>
      severity === 'error' && place.field?.startsWith('install'),
  );
  return (
    <>
      {asked.length > 0 && <Hint text={t('promote.ownValues', names)} />}
      {asked.map(input)}
      {secrets.length > 0 && <Hint text={t('promote.secrets', names)} />}
      <SecretSlots
        field="secrets"
        slots={secrets}
        value={request.secrets}
        onChange={sources => update({ secrets: sources })}
      />
      {others.length > 0 && (
        <Fold
          title={t('promote.otherValues', names)}
          fields={others.map(({ id }) => `values.${id}`)}
        >
          {others.map(input)}
        </Fold>
      )}
      {(cannotInstall || request.install) && <OperatorOfTarget {...props} />}
      {differences.length === 0 && preview.value?.files.length === 0 && (
        <Hint text={t('promote.same')} />
      )}
      <Differences promotion={promotion} choose={props} />
      {/* The last column is the planner's answer, and follows a moment later. */}
      <div style={{ ...FULL_ROW, height: 4 }}>
        {preview.loading && <Waiting />}
      </div>
    </>
  );
}
