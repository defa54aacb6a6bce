import { parseObjectRef } from '@operator-onboarding/backstage-plugin-operators-common';
import { groupBy } from 'lodash';
import { workloadLabel } from '../../components/names';
import { useText } from '../../useText';
import { useBackend, useClusters } from '../api/useBackend';
import { optionsOf } from '../controls/options';
import { Picker } from '../controls/Picker';
import { TextInput } from '../controls/TextInput';
import { useOnlyCluster } from '../request/ClustersPicker';
import { DraftRequest, RequestProps } from '../request/DraftRequest';

/** What was chosen for one pair of clusters means nothing for another. */
const NO_CHOICES: DraftRequest = {
  values: undefined,
  take: undefined,
  keep: undefined,
  secrets: undefined,
  install: undefined,
};

function useSubjects() {
  const t = useText();
  return useBackend(async client => {
    const [workloads, operators] = await Promise.all([
      client.getWorkloads(),
      client.getOperators(),
    ]);
    const items = [
      ...workloads.items.map(each => ({
        value: each.ref,
        label: workloadLabel(each),
        clusters: each.clusters,
      })),
      ...Object.values(groupBy(operators.items, 'name')).map(copies => ({
        value: copies[0].name,
        label: t('promote.operator', { title: copies[0].title }),
        clusters: copies.map(({ cluster }) => cluster),
      })),
    ];
    return { ...workloads, items };
  }, []);
}

/** What to promote, from where and to where. */
export function PromoteTarget({ request, update }: RequestProps) {
  const t = useText();
  const { workload, operator, from, clusters } = request;
  const subjects = useSubjects();
  const fleet = useClusters();
  const subject = workload ?? operator;
  const runsOn =
    subjects.value?.items.find(({ value }) => value === subject)?.clusters ??
    [];
  const targets = (fleet.value?.items ?? []).filter(
    ({ name, mayManage }) =>
      name !== from &&
      (operator
        ? mayManage.operators && runsOn.includes(name)
        : mayManage.workloads),
  );

  useOnlyCluster(from ? targets : [], { request, update });

  return (
    <>
      <Picker
        required
        field={operator ? 'operator' : 'workload'}
        label={t('promote.subject')}
        {...optionsOf(subjects, items =>
          items.map(each => ({ ...each, detail: each.clusters.join(', ') })),
        )}
        value={subject}
        onChange={value => {
          const isWorkload = parseObjectRef(value ?? '') !== undefined;
          update({
            ...NO_CHOICES,
            workload: isWorkload ? value : undefined,
            operator: isWorkload ? undefined : value,
            namespace: undefined,
          });
        }}
      />
      {/* It takes typed text, since a cluster that one may only read is not listed. */}
      <Picker
        required
        free
        field="from"
        label={t('forms.labels.from')}
        help={t('promote.fromHelp')}
        {...optionsOf(subjects, () => runsOn.map(value => ({ value })))}
        value={from}
        onChange={name =>
          update({
            from: name,
            ...(name === clusters?.[0] && {
              ...NO_CHOICES,
              clusters: undefined,
            }),
          })
        }
      />
      <Picker
        required
        field="clusters"
        label={t('promote.to')}
        help={t('promote.toHelp')}
        {...optionsOf(fleet, () =>
          targets.map(({ name, engine }) => ({
            value: name,
            detail: t(`engines.${engine}`),
          })),
        )}
        value={clusters?.[0]}
        onChange={name =>
          update({ ...NO_CHOICES, clusters: name ? [name] : [] })
        }
      />
      {workload && parseObjectRef(workload)?.namespace && (
        <TextInput
          field="namespace"
          label={t('forms.labels.namespace')}
          help={t('promote.namespaceHelp')}
          value={request.namespace}
          onChange={namespace => update({ namespace })}
        />
      )}
    </>
  );
}
