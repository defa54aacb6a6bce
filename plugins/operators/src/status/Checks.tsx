import { makeStyles } from '@material-ui/core/styles';
import {
  Finding,
  StatusCheck,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { CodeSpans } from '../components/CodeSpans';
import { SeverityLabel } from '../components/SeverityLabel';
import { StatusLabel } from '../components/StatusLabel';
import { useTextStyles } from '../components/styles';
import { useText } from '../useText';

const useStyles = makeStyles(
  theme => ({
    row: {
      display: 'grid',
      gridTemplateColumns: '7.5rem 8rem minmax(0, 1fr)',
      alignItems: 'start',
      columnGap: 'var(--bui-space-3)',
      [theme.breakpoints.down('xs')]: { gridTemplateColumns: 'minmax(0, 1fr)' },
    },
  }),
  { name: 'PluginOperatorsChecks' },
);

/** What was checked and what was found, with a remedy for what is wrong. */
export function Checks({
  checks,
  findings = [],
}: {
  checks: StatusCheck[];
  findings?: Finding[];
}) {
  const t = useText();
  const { row } = useStyles();
  const { list, muted } = useTextStyles();
  const rows = [
    ...checks.map(({ id, state, ...check }) => ({
      ...check,
      title: t(`status.check.${id}`),
      label: (
        <StatusLabel status={state === 'ok' ? 'healthy' : state}>
          {t(`status.state.${state}`)}
        </StatusLabel>
      ),
    })),
    ...findings.map(({ code, severity, ...finding }) => ({
      ...finding,
      title: <code>{code}</code>,
      label: (
        <SeverityLabel severity={severity}>
          {t(`status.state.${severity}`)}
        </SeverityLabel>
      ),
    })),
  ];
  return (
    <ul className={list}>
      {rows.map(({ title, label, message, remedy }, index) => (
        <li key={index} className={row}>
          <span className={muted}>{title}</span> {label}{' '}
          <div>
            <CodeSpans text={message} />
            {remedy && (
              <div className={muted}>
                <CodeSpans text={remedy} />
              </div>
            )}
          </div>
        </li>
      ))}
    </ul>
  );
}
