import {
  compareVerdicts,
  FleetOverview,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { useCallback, useMemo } from 'react';
import { useOperatorsApi } from '../api';
import { Lead } from '../components/Lead';
import { Loaded, Problems } from '../components/Loaded';
import { Section } from '../components/Section';
import { WorkloadTable } from '../components/WorkloadTable';
import { ClusterSignIn } from '../polling/ClusterSignIn';
import { usePolling } from '../polling/usePolling';
import { useText } from '../useText';
import { AuditSection } from './AuditSection';
import { FleetLead } from './FleetLead';
import { OperatorMatrix } from './OperatorMatrix';
import { useClusterAnswers } from './useClusterAnswers';

const WORKLOADS_A_PAGE = 10;

function Fleet({ overview }: { overview: FleetOverview }) {
  const t = useText();
  const { answers, pollers } = useClusterAnswers(overview);
  const workloads = useMemo(
    () =>
      answers
        .flatMap(({ health }) => health?.workloads ?? [])
        .sort((a, b) =>
          compareVerdicts(a.diagnosis.verdict, b.diagnosis.verdict),
        ),
    [answers],
  );
  const hasProblems = overview.problems.length > 0;
  return (
    <>
      {pollers}
      <FleetLead answers={answers} hasProblems={hasProblems} />
      {workloads.length > 0 && (
        <Section title={t('health.workloads.title')}>
          <WorkloadTable rows={workloads} pageSize={WORKLOADS_A_PAGE} />
        </Section>
      )}
      <Section title={t('fleet.operators.title')}>
        <OperatorMatrix operators={overview.operators} answers={answers} />
      </Section>
      <AuditSection hasProblems={hasProblems} />
    </>
  );
}

function EmptyFleet({ unread }: { unread: boolean }) {
  const t = useText();
  return unread ? (
    <Lead status="unknown" headline={t('fleet.empty.unread')} />
  ) : (
    <Lead status="unknown" headline={t('fleet.empty.title')}>
      {t('fleet.empty.remedy')}
    </Lead>
  );
}

export function FleetView() {
  const client = useOperatorsApi();
  const load = useCallback(
    (signal: AbortSignal) => client.getFleet({ signal }),
    [client],
  );
  const polled = usePolling(load, overview => overview.refreshSeconds);
  return (
    <ClusterSignIn>
      <Loaded polled={polled}>
        {overview => (
          <>
            <Problems problems={overview.problems} />
            {overview.clusters.length > 0 ? (
              <Fleet overview={overview} />
            ) : (
              <EmptyFleet unread={overview.problems.length > 0} />
            )}
          </>
        )}
      </Loaded>
    </ClusterSignIn>
  );
}
