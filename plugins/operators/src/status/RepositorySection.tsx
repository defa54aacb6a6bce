import { Flex, Link, Text } from '@backstage/ui';
import {
  ClusterStatus,
  RepositoryStatus,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { Facts } from '../components/Facts';
import { Section } from '../components/Section';
import { BORDER, useTextStyles } from '../components/styles';
import { useText } from '../useText';
import { Checks } from './Checks';
import { AppliedPaths, Witnesses } from './Witnesses';

function Cluster({ cluster }: { cluster: ClusterStatus }) {
  const t = useText();
  const { name, kubernetesCluster, checks, findings } = cluster;
  const { witnesses = [], applies = [] } = cluster;
  // Of several units that only the cluster vouches for, none is more the entry point than another.
  const hasSeveralStarts =
    applies.length > 1 && witnesses.every(({ type }) => type === 'cluster');
  return (
    <Flex direction="column" gap="3" pt="4" style={{ borderTop: BORDER }}>
      <Text as="h3" variant="body-large" weight="bold">
        {t('health.chain.cluster', { cluster: name })}
      </Text>
      <Checks checks={checks} findings={findings} />
      <Facts
        facts={[
          [t('status.cluster.engine'), t(`engines.${cluster.engine}`)],
          [t('status.cluster.layout'), cluster.layout],
          [
            t('status.cluster.entryPoint'),
            !hasSeveralStarts && <code key="path">{cluster.entryPoint}</code>,
          ],
          [
            t('status.cluster.witnesses'),
            witnesses.length > 0 && <Witnesses witnesses={witnesses} />,
          ],
          [
            t('status.cluster.applies'),
            applies.length > 0 && <AppliedPaths applies={applies} />,
          ],
          [
            t('status.cluster.kubernetesCluster'),
            kubernetesCluster !== name && kubernetesCluster,
          ],
          [t('status.cluster.operators'), String(cluster.operators)],
          [t('status.cluster.workloads'), String(cluster.workloads)],
        ]}
      />
    </Flex>
  );
}

export function RepositorySection({
  repository: { url, branch, commit, checks, findings, clusters },
}: {
  repository: RepositoryStatus;
}) {
  const t = useText();
  const { muted } = useTextStyles();
  return (
    <Section
      title={
        <Link
          href={url}
          variant="title-x-small"
          weight="bold"
          target="_blank"
          rel="noopener noreferrer"
        >
          {url}
        </Link>
      }
      aside={
        branch &&
        commit && (
          <span className={muted}>
            {t('status.head', {
              branch: <code>{branch}</code>,
              commit: <code>{commit.slice(0, 7)}</code>,
            })}
          </span>
        )
      }
    >
      <Checks checks={checks} findings={findings} />
      {clusters.map(cluster => (
        <Cluster key={cluster.name} cluster={cluster} />
      ))}
    </Section>
  );
}
