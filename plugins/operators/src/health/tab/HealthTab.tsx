import { Flex, Grid, Select } from '@backstage/ui';
import { Theme } from '@material-ui/core/styles';
import useMediaQuery from '@material-ui/core/useMediaQuery';
import {
  Chain,
  EntityHealth,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { useState } from 'react';
import { DiagnosisFacts } from '../../components/DiagnosisFacts';
import { ReadingAge } from '../../components/Elapsed';
import { Lead } from '../../components/Lead';
import { Problems } from '../../components/Loaded';
import { statusOf } from '../../components/looks';
import { installOf, rowKey } from '../../components/names';
import { OperatorVersion } from '../../components/OperatorVersion';
import { Section } from '../../components/Section';
import { WorkloadTable } from '../../components/WorkloadTable';
import { useText } from '../../useText';
import { ChainStrip } from '../ChainStrip';
import { EntityScope, LoadedHealth, useEntityHealth } from '../entityHealth';
import { NextStepLinks } from '../NextStepLinks';
import { ChainAsides } from './ChainAsides';
import { ChainObjects } from './ChainObjects';
import { ChainPicture } from './ChainPicture';
import { KubernetesTabLink } from './KubernetesTabLink';

const WORKLOADS_A_PAGE = 10;

function ChainView({ health, chain }: { health: EntityHealth; chain: Chain }) {
  const t = useText();
  const { subject, cluster, diagnosis, links, details } = chain;
  const install = installOf(health, chain);
  // The picture shrinks to fit, until its words cannot be read.
  const isNarrow = useMediaQuery<Theme>(theme => theme.breakpoints.down('sm'));
  const Links = isNarrow ? ChainStrip : ChainPicture;
  return (
    <>
      <Section
        title={t('health.chain.subject', { name: subject.name, cluster })}
        aside={
          <Flex gap="2" justify="end" style={{ flexWrap: 'wrap' }}>
            <KubernetesTabLink />
            <NextStepLinks health={health} />
          </Flex>
        }
      >
        <Lead status={statusOf(chain)} headline={diagnosis.headline}>
          <ReadingAge reading={chain} />
          <DiagnosisFacts row={chain} />
        </Lead>
        {install && <OperatorVersion install={install} live={chain} />}
        {links.length > 0 && <Links chain={chain} />}
      </Section>
      <Problems problems={details?.problems ?? []} />
      {subject.type === 'operator' && (
        <Section title={t('health.workloads.title')}>
          <WorkloadTable
            rows={health.workloads.filter(row => row.cluster === cluster)}
            pageSize={WORKLOADS_A_PAGE}
          />
        </Section>
      )}
      <Grid.Root columns={{ initial: '1', md: '5' }} gap="4">
        {links.length > 0 && (
          <Grid.Item colSpan={{ initial: '1', md: '3' }}>
            <Section title={t('health.tab.objects')}>
              <ChainObjects chain={chain} />
            </Section>
          </Grid.Item>
        )}
        {details && (
          <Grid.Item colSpan={{ initial: '1', md: '2' }}>
            <ChainAsides
              details={details}
              kubernetesCluster={chain.kubernetesCluster}
            />
          </Grid.Item>
        )}
      </Grid.Root>
    </>
  );
}

function Chains({ health }: { health: EntityHealth }) {
  const t = useText();
  const { chains } = health;
  // It opens on the worst chain, and stays there when the order changes.
  const [chosen, choose] = useState(rowKey(chains[0]));
  const chain = chains.find(one => rowKey(one) === chosen) ?? chains[0];
  const options = chains.map(one => ({
    id: rowKey(one),
    label: t('health.tab.choice', {
      name: one.subject.name,
      cluster: one.cluster,
      status: t(`health.status.${statusOf(one)}`),
    }),
  }));
  return (
    <>
      {health.verdict !== chains[0].diagnosis.verdict && (
        <Lead status={health.verdict} headline={health.headline} />
      )}
      {chains.length > 1 && (
        <Flex style={{ maxWidth: '28rem' }}>
          <Select
            aria-label={t('health.tab.choose')}
            options={options}
            value={rowKey(chain)}
            onChange={key => choose(String(key))}
          />
        </Flex>
      )}
      <ChainView key={rowKey(chain)} health={health} chain={chain} />
    </>
  );
}

function Tab() {
  const polled = useEntityHealth({ details: true });
  return <LoadedHealth polled={polled} Chains={Chains} />;
}

export function HealthTab() {
  return (
    <EntityScope>
      <Tab />
    </EntityScope>
  );
}
