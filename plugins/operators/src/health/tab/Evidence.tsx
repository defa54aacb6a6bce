import { ObjectDetails } from '@operator-onboarding/backstage-plugin-operators-common';
import { Elapsed } from '../../components/Elapsed';
import { useTextStyles } from '../../components/styles';
import { Table } from '../../components/Table';
import { useText } from '../../useText';

function AgoCell({ time }: { time?: string }) {
  const t = useText();
  const { nowrap } = useTextStyles();
  return (
    <td className={nowrap}>
      {time && t('health.age.ago', { duration: <Elapsed since={time} /> })}
    </td>
  );
}

export function Conditions({ conditions }: Pick<ObjectDetails, 'conditions'>) {
  const t = useText();
  const { nowrap } = useTextStyles();
  return (
    <Table
      label={t('health.tab.conditions.title')}
      columns={(['type', 'status', 'message', 'since'] as const).map(column =>
        t(`health.tab.conditions.${column}`),
      )}
    >
      {conditions.map(({ type, status, reason, message, since }, index) => (
        <tr key={index}>
          <td className={nowrap}>{type}</td>
          <td className={nowrap}>{status}</td>
          <td width="100%">{[reason, message].filter(Boolean).join(': ')}</td>
          <AgoCell time={since} />
        </tr>
      ))}
    </Table>
  );
}

export function Warnings({ events }: Pick<ObjectDetails, 'events'>) {
  const t = useText();
  const { nowrap } = useTextStyles();
  return (
    <Table
      label={t('health.tab.events.title')}
      columns={(['reason', 'count', 'message', 'lastSeen'] as const).map(
        column => t(`health.tab.events.${column}`),
      )}
    >
      {events.map(({ reason, message, count, lastSeen }, index) => (
        <tr key={index}>
          <td className={nowrap}>{reason}</td>
          <td className={nowrap}>{count}</td>
          <td width="100%">{message}</td>
          <AgoCell time={lastSeen} />
        </tr>
      ))}
    </Table>
  );
}
