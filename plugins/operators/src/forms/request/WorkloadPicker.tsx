import { GroupKind } from '@operator-onboarding/backstage-plugin-operators-common';
import { workloadLabel } from '../../components/names';
import { useText } from '../../useText';
import { useBackend } from '../api/useBackend';
import { optionsOf } from '../controls/options';
import { Picker } from '../controls/Picker';
import { ClustersPicker } from './ClustersPicker';
import { RequestProps } from './DraftRequest';

interface Props extends RequestProps {
  field: 'workload' | 'parent';
  kind?: GroupKind;
}

/** An existing workload, and the clusters among those that run it. */
export function WorkloadPicker({ field, kind, request, update }: Props) {
  const t = useText();
  const answer = useBackend(
    client => client.getWorkloads(kind),
    [kind?.group, kind?.kind],
  );
  const chosen = answer.value?.items.find(({ ref }) => ref === request[field]);
  const ofAnother = {
    values: undefined,
    previous: undefined,
    secrets: undefined,
    destroyData: undefined,
    variables: undefined,
    user: undefined,
  };
  return (
    <>
      <Picker
        required
        field={field}
        label={kind?.kind ?? t('forms.labels.workload')}
        {...optionsOf(answer, items =>
          items
            .filter(each => request.verb !== 'connect' || each.connectable)
            .map(each => ({
              value: each.ref,
              label: workloadLabel(each),
              detail: each.clusters.join(', '),
            })),
        )}
        value={request[field]}
        onChange={ref =>
          update({
            [field]: ref,
            clusters: undefined,
            overrides: undefined,
            ...(field === 'workload' && ofAnother),
          })
        }
      />
      <ClustersPicker
        request={request}
        update={update}
        among={chosen?.clusters ?? []}
      />
    </>
  );
}
