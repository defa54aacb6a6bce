import { groupBy } from 'lodash';
import { useText } from '../../useText';
import { useBackend } from '../api/useBackend';
import { optionsOf } from '../controls/options';
import { Picker } from '../controls/Picker';
import { Toggle } from '../controls/Toggle';
import { ClustersPicker } from '../request/ClustersPicker';
import { RequestProps } from '../request/DraftRequest';
import { ownSettings } from './ownSettings';

/** An installed operator, and the clusters among those that run it. */
export function OperatorTarget(props: RequestProps) {
  const t = useText();
  const { request, update } = props;
  const answer = useBackend(client => client.getOperators(), []);
  const installs =
    answer.value?.items.filter(({ name }) => name === request.operator) ?? [];
  return (
    <>
      <Picker
        required
        field="operator"
        label={t('forms.labels.operator')}
        {...optionsOf(answer, items =>
          Object.values(groupBy(items, 'name')).map(copies => ({
            value: copies[0].name,
            label: copies[0].title,
            detail: copies
              .map(({ cluster, settings }) =>
                [cluster, settings.version].join(' ').trim(),
              )
              .join(', '),
          })),
        )}
        value={request.operator}
        onChange={operator =>
          update({
            ...ownSettings(props).cleared,
            operator,
            clusters: undefined,
          })
        }
      />
      <ClustersPicker
        {...props}
        among={installs.map(({ cluster }) => cluster)}
      />
      {request.verb === 'uninstall' && (
        <Toggle
          field="removeCrds"
          label={t('forms.labels.removeCrds')}
          help={t('forms.help.removeCrds')}
          value={request.removeCrds}
          onChange={remove => update({ removeCrds: remove || undefined })}
        />
      )}
    </>
  );
}
