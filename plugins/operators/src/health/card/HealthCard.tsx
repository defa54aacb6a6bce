import { EntityInfoCard } from '@backstage/plugin-catalog-react';
import { Button, Text } from '@backstage/ui';
import {
  Chain,
  EntityHealth,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { useState } from 'react';
import { DiagnosisFacts } from '../../components/DiagnosisFacts';
import { Lead } from '../../components/Lead';
import { statusOf } from '../../components/looks';
import { installOf, rowKey } from '../../components/names';
import { WorkloadTable } from '../../components/WorkloadTable';
import { useText } from '../../useText';
import { EntityScope, LoadedHealth, useEntityHealth } from '../entityHealth';
import { NextStepLinks } from '../NextStepLinks';
import { ChainSummary } from './ChainSummary';

const CHAINS_AT_FIRST = 4;
const WORKLOADS_A_PAGE = 5;

const sameDiagnosis = ({ diagnosis, authProvider }: Chain, other?: Chain) =>
  diagnosis.headline === other?.diagnosis.headline &&
  diagnosis.message === other.diagnosis.message &&
  authProvider === other.authProvider;

function Chains({ health }: { health: EntityHealth }) {
  const t = useText();
  const [all, setAll] = useState(false);
  const { chains, headline, entityRef, workloads } = health;
  const { workloadCount = workloads.length } = health;
  const [worst] = chains;
  // Where all is healthy, the headline is about no single chain.
  const leading =
    health.verdict !== 'healthy' || chains.length === 1 ? worst : undefined;
  // A cluster whose repository is unread has no chain, and counts all the same.
  const status =
    worst.diagnosis.verdict === health.verdict
      ? statusOf(worst)
      : health.verdict;
  return (
    <>
      <Lead status={status} headline={headline}>
        {leading && <DiagnosisFacts row={leading} />}
      </Lead>
      {(all ? chains : chains.slice(0, CHAINS_AT_FIRST)).map(chain => (
        <ChainSummary
          key={rowKey(chain)}
          chain={chain}
          entityRef={entityRef}
          install={installOf(health, chain)}
          told={sameDiagnosis(chain, leading)}
        />
      ))}
      {chains.length > CHAINS_AT_FIRST && (
        <Button variant="tertiary" onPress={() => setAll(!all)}>
          {all
            ? t('health.chain.showFewer')
            : t('health.chain.showAll', { total: String(chains.length) })}
        </Button>
      )}
      {worst.subject.type === 'operator' && (
        <>
          <Text as="h4" variant="body-large" weight="bold">
            {t('health.workloads.title')}
          </Text>
          <WorkloadTable rows={workloads} pageSize={WORKLOADS_A_PAGE} />
          {workloadCount > workloads.length && (
            <Text color="secondary">
              {t('health.workloads.cutShort', {
                shown: String(workloads.length),
                total: String(workloadCount),
              })}
            </Text>
          )}
        </>
      )}
    </>
  );
}

function Card() {
  const t = useText();
  const polled = useEntityHealth();
  return (
    <EntityInfoCard
      title={t('health.title')}
      headerActions={polled.value && <NextStepLinks health={polled.value} />}
    >
      <LoadedHealth polled={polled} Chains={Chains} />
    </EntityInfoCard>
  );
}

export function HealthCard() {
  return (
    <EntityScope>
      <Card />
    </EntityScope>
  );
}
