import { useApiHolder } from '@backstage/core-plugin-api';
import {
  kubernetesProxyApiRef,
  PodLogsDialog,
} from '@backstage/plugin-kubernetes-react';
import { Flex } from '@backstage/ui';
import { OperatorContainer } from '@operator-onboarding/backstage-plugin-operators-common';
import { useTextStyles } from '../../components/styles';
import { useText } from '../../useText';

/** Opens the Kubernetes plugin's own log viewer, which asks for its own permission. */
export function OperatorLogs({
  containers,
  cluster,
}: {
  containers: OperatorContainer[];
  cluster: string;
}) {
  const t = useText();
  const { small, muted } = useTextStyles();
  if (!useApiHolder().get(kubernetesProxyApiRef)) {
    return <span className={muted}>{t('health.tab.log.unavailable')}</span>;
  }
  return (
    <>
      {containers.map(container => (
        <Flex
          key={`${container.podName}/${container.containerName}`}
          justify="between"
          align="center"
        >
          <div>
            {container.containerName}
            <div className={small}>{container.podName}</div>
          </div>
          <div style={{ flexShrink: 0 }}>
            <PodLogsDialog
              containerScope={{ ...container, cluster: { name: cluster } }}
            />
          </div>
        </Flex>
      ))}
    </>
  );
}
