import { Button } from '@backstage/ui';
import { SetupStatus } from '@operator-onboarding/backstage-plugin-operators-common';
import useAsyncRetry from 'react-use/esm/useAsyncRetry';
import { useOperatorsApi } from '../api';
import { Lead } from '../components/Lead';
import { Loaded } from '../components/Loaded';
import { Section } from '../components/Section';
import { Translate, useText } from '../useText';
import { Checks } from './Checks';
import { RepositorySection } from './RepositorySection';

function conclude({ checks, repositories }: SetupStatus, t: Translate) {
  const parts = repositories.flatMap(one => [one, ...one.clusters]);
  const states = [
    ...[...checks, ...parts.flatMap(part => part.checks)].map(
      ({ state }) => state,
    ),
    ...parts
      .flatMap(part => part.findings)
      .flatMap(({ severity }) => (severity === 'error' ? 'missing' : [])),
  ];
  for (const status of ['missing', 'unknown'] as const) {
    const count = states.filter(state => state === status).length;
    if (count > 0) {
      return { status, headline: t(`status.headline.${status}`, { count }) };
    }
  }
  return { status: 'healthy' as const, headline: t('status.headline.ready') };
}

/** For each repository and cluster: what was detected, and what is missing. */
export function StatusView() {
  const t = useText();
  const client = useOperatorsApi();
  // It probes every host and cluster, so it is asked for and never polled.
  const { value, error, loading, retry } = useAsyncRetry(
    () => client.getStatus(),
    [client],
  );
  return (
    <Loaded polled={{ value, error, retry }}>
      {status => (
        <>
          <Lead {...conclude(status, t)}>
            <div>
              <Button variant="secondary" isPending={loading} onPress={retry}>
                {t('status.again')}
              </Button>
            </div>
          </Lead>
          <Section title={t('status.backend')}>
            <Checks checks={status.checks} />
          </Section>
          {status.repositories.map(repository => (
            <RepositorySection key={repository.url} repository={repository} />
          ))}
        </>
      )}
    </Loaded>
  );
}
