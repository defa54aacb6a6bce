import { isEmpty, pickBy } from 'lodash';
import { useEffect } from 'react';
import { useText } from '../../useText';
import { useClusters } from '../api/useBackend';
import { MultiPicker } from '../controls/MultiPicker';
import { optionsOf } from '../controls/options';
import { RequestProps } from './DraftRequest';

const OPERATOR_VERBS = ['install', 'upgrade', 'uninstall'];

/** Chooses the cluster where there is only one, unless the user has chosen before. */
export function useOnlyCluster(
  choices: { name: string }[],
  { request, update }: RequestProps,
): void {
  const only = !request.clusters && choices.length === 1 && choices[0].name;
  useEffect(() => {
    if (only) {
      update({ clusters: [only] });
    }
  }, [only, update]);
}

/** The clusters of one repository that the user may manage. `among` narrows them to where something runs. */
export function ClustersPicker({
  request,
  update,
  among,
}: RequestProps & { among?: string[] }) {
  const t = useText();
  const answer = useClusters();
  const { clusters, overrides, verb = 'create' } = request;
  const subject = OPERATOR_VERBS.includes(verb) ? 'operators' : 'workloads';
  const all = answer.value?.items ?? [];
  const allowed = all.filter(
    ({ name, mayManage }) =>
      mayManage[subject] && (among?.includes(name) ?? true),
  );
  const repository = all.find(({ name }) => name === clusters?.[0])?.repository;

  useOnlyCluster(allowed, { request, update });

  function choose(chosen: string[]) {
    const kept = pickBy(overrides, (_, name) => chosen.includes(name));
    // An edit form opens on the values of its first cluster.
    const reopen = verb === 'update' && chosen[0] !== clusters?.[0];
    update({
      clusters: chosen,
      overrides: isEmpty(kept) ? undefined : kept,
      ...(!all.some(({ name, nova }) => nova && chosen.includes(name)) && {
        placement: undefined,
      }),
      ...(reopen && { values: undefined, previous: undefined }),
    });
  }

  return (
    <MultiPicker
      required
      field="clusters"
      label={t('forms.labels.clusters')}
      help={t('forms.help.clusters')}
      {...optionsOf(answer, () =>
        allowed
          .filter(each => !repository || each.repository === repository)
          .map(({ name, engine }) => ({
            value: name,
            detail: t(`engines.${engine}`),
          })),
      )}
      value={clusters}
      onChange={choose}
    />
  );
}
