import { ButtonLink } from '@backstage/ui';
import { PullRequestProgress } from '@operator-onboarding/backstage-plugin-operators-common';
import { compact } from 'lodash';
import { useCallback } from 'react';
import { useOperatorsApi } from '../api';
import { Lead } from '../components/Lead';
import { Loaded, Problems } from '../components/Loaded';
import { Section } from '../components/Section';
import { PROGRESS } from '../polling/answerKinds';
import { ClusterSignIn } from '../polling/ClusterSignIn';
import { Load, useClusterPolling } from '../polling/useClusterPolling';
import { Translate, useText } from '../useText';
import { Advice } from './Advice';
import { isRemoval, Published } from './Published';
import { SecondPullRequest } from './SecondPullRequest';
import { Stage, Stages } from './Stages';
import { outcomeOf } from './standing';
import { SubjectRows } from './SubjectRows';

interface Props {
  taskId: string;
  published: Published;
}

const UNMERGED = {
  open: { status: 'not-applied', stage: 'waiting' },
  draft: { status: 'not-applied', stage: 'waiting' },
  closed: { status: 'missing', stage: 'closed' },
  ended: { status: 'unknown', stage: 'ended' },
} as const;

function stagesOf(
  published: Published,
  progress: PullRequestProgress,
  t: Translate,
): Stage[] {
  const removal = isRemoval(published);
  const opened: Stage = {
    label: t(`result.stage.${published.outcome}`),
    status: 'healthy',
  };
  const end = removal ? 'removed' : 'healthy';
  const goal = t(`result.stage.${published.firstOfTwo ? 'second' : end}`);
  if (progress.state !== 'merged') {
    const { stage, status } = UNMERGED[progress.state];
    const now = { label: t(`result.stage.${stage}`), status };
    return compact([opened, now, stage === 'waiting' && { label: goal }]);
  }
  const merged: Stage = { label: t('result.stage.merged'), status: 'healthy' };
  if (published.firstOfTwo) return [opened, merged, { label: goal }];
  const status = outcomeOf(progress, removal);
  const labels = {
    healthy: goal,
    progressing: t('result.stage.applying'),
    degraded: t('health.status.degraded'),
    suspended: t('health.status.suspended'),
    unknown: t('health.status.unknown'),
  };
  return [opened, merged, { label: labels[status], status }];
}

function Standing({
  progress,
  ...props
}: Props & { progress: PullRequestProgress }) {
  const t = useText();
  const { findings, firstOfTwo, requests } = props.published;
  const { state, subjects, problems } = progress;
  if (state !== 'merged') {
    const { status, stage } = UNMERGED[state];
    return (
      <>
        <Lead status={status} headline={t(`result.headline.${state}`)}>
          {firstOfTwo && stage === 'waiting' && t('result.second.ahead')}
        </Lead>
        <Problems problems={problems} />
        {state !== 'closed' && <Advice findings={findings} />}
      </>
    );
  }
  if (firstOfTwo) return <SecondPullRequest {...props} />;
  const removal = isRemoval(props.published);
  const outcome = outcomeOf(progress, removal);
  const headline = removal && outcome === 'healthy' ? 'removed' : outcome;
  return (
    <>
      <Lead status={outcome} headline={t(`result.headline.${headline}`)}>
        <SubjectRows subjects={subjects} removal={removal} />
        {requests.some(request => 'component' in request) && t('result.app')}
      </Lead>
      <Problems problems={problems} />
      <Advice findings={findings} />
    </>
  );
}

function Following(props: Props) {
  const t = useText();
  const client = useOperatorsApi();
  const { repository, number } = props.published;
  const load: Load<PullRequestProgress> = useCallback(
    options => client.getProgress({ repository, number }, options),
    [client, repository, number],
  );
  const polled = useClusterPolling(
    load,
    ({ refreshSeconds }) => refreshSeconds,
    PROGRESS,
  );
  return (
    <Loaded polled={polled}>
      {progress => (
        <>
          <Stages stages={stagesOf(props.published, progress, t)} />
          <Standing {...props} progress={progress} />
        </>
      )}
    </Loaded>
  );
}

/** Follows a task's pull request from open to healthy. */
export function RequestResult(props: Props) {
  const t = useText();
  const { title, url, number } = props.published;
  return (
    <Section
      title={title}
      aside={
        <ButtonLink variant="secondary" href={url} target="_blank">
          {t('result.pullRequest', { number: `${number}` })}
        </ButtonLink>
      }
    >
      <ClusterSignIn>
        <Following key={props.taskId} {...props} />
      </ClusterSignIn>
    </Section>
  );
}
