import { makeStyles } from '@material-ui/core/styles';
import { FleetOperator } from '@operator-onboarding/backstage-plugin-operators-common';
import { ReadingAge } from '../components/Elapsed';
import { EntityLink } from '../components/EntityLink';
import { describeError } from '../components/Loaded';
import { statusOf } from '../components/looks';
import { OperatorVersion } from '../components/OperatorVersion';
import { SignInButton } from '../components/SignInButton';
import { StatusLabel } from '../components/StatusLabel';
import { useTextStyles } from '../components/styles';
import { useText } from '../useText';
import { ClusterAnswer } from './useClusterAnswers';

const useStyles = makeStyles(
  {
    scroller: {
      overflowX: 'auto',
      '& tr > :first-child': {
        position: 'sticky',
        insetInlineStart: 0,
        width: '14rem',
        background: 'var(--bui-bg-neutral-1)',
      },
    },
    note: {
      display: 'grid',
      gap: 'var(--bui-space-1)',
      minWidth: '9rem',
      maxWidth: '18rem',
      '&:empty': { display: 'none' },
      fontWeight: 'normal',
      whiteSpace: 'normal',
    },
  },
  { name: 'PluginOperatorsMatrix' },
);

function ClusterCell({ answer }: { answer: ClusterAnswer }) {
  const t = useText();
  const { note } = useStyles();
  const { small } = useTextStyles();
  const { name, health, error } = answer;
  const message = error ? describeError(error, t) : health?.message;
  return (
    <th scope="row">
      {name}
      <div className={note}>
        {!health && !error && (
          <span className={small}>{t('fleet.operators.waiting')}</span>
        )}
        {health && health.state !== 'read' && (
          <StatusLabel status={health.state} />
        )}
        {message && <span className={small}>{message}</span>}
        {health && <ReadingAge reading={health} />}
        {health && <SignInButton reading={health} />}
      </div>
    </th>
  );
}

function InstallCell({
  operator,
  answer,
}: {
  operator: FleetOperator;
  answer: ClusterAnswer;
}) {
  const t = useText();
  const { note } = useStyles();
  const { small, muted, nowrap } = useTextStyles();
  const install = operator.installs.find(one => one.cluster === answer.name);
  if (!install) {
    return (
      <td className={`${muted} ${nowrap}`}>{t('fleet.operators.absent')}</td>
    );
  }
  const live = answer.health?.operators.find(
    ({ subject }) => subject.name === operator.name,
  );
  // Why a whole cluster cannot be read is told once, in its own cell.
  const hasCause = live?.diagnosis.link && !live.stale;
  return (
    <td>
      <div className={note}>
        <OperatorVersion install={install} live={live} />
        {live && <StatusLabel status={statusOf(live)} />}
        {hasCause && <span className={small}>{live.diagnosis.headline}</span>}
      </div>
    </td>
  );
}

/** A row for each cluster and a column for each operator. */
export function OperatorMatrix({
  operators,
  answers,
}: {
  operators: FleetOperator[];
  answers: ClusterAnswer[];
}) {
  const t = useText();
  const { scroller, note } = useStyles();
  const { table, small } = useTextStyles();
  return (
    // eslint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- a keyboard must be able to scroll it
    <div className={scroller} tabIndex={0}>
      <table className={table} aria-label={t('fleet.operators.title')}>
        <thead>
          <tr>
            <th scope="col">{t('fleet.operators.cluster')}</th>
            {operators.map(({ name, title, entityRef, skew }) => (
              <th key={name} scope="col">
                <EntityLink entityRef={entityRef} name={title} />
                {skew && (
                  <div className={`${note} ${small}`}>
                    {t('fleet.operators.skew')}
                  </div>
                )}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {answers.map(answer => (
            <tr key={answer.name}>
              <ClusterCell answer={answer} />
              {operators.map(operator => (
                <InstallCell
                  key={operator.name}
                  operator={operator}
                  answer={answer}
                />
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
