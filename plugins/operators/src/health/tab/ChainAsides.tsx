import { Flex, Link, Text } from '@backstage/ui';
import {
  ChainDetails,
  Connection,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { Copyable } from '../../components/Copyable';
import { Elapsed } from '../../components/Elapsed';
import { Facts } from '../../components/Facts';
import { Section } from '../../components/Section';
import { useTextStyles } from '../../components/styles';
import { useText } from '../../useText';
import { OperatorLogs } from './OperatorLogs';

function ConnectionFacts(connection: Connection) {
  const t = useText();
  const { title, address, databases, user, secret, secretCommand } = connection;
  const copyable = (value?: string) =>
    value && (
      <Copyable key={value} text={value} label={t('health.copy', { value })} />
    );
  return (
    <Flex direction="column" gap="2">
      <Text as="h3" weight="bold">
        {title}
      </Text>
      <Facts
        facts={[
          [t('health.tab.connect.address'), copyable(address)],
          [t('health.tab.connect.database'), databases?.map(copyable)],
          [t('health.tab.connect.user'), copyable(user)],
          [t('health.tab.connect.secret'), copyable(secret)],
          [
            t('health.tab.connect.readSecret'),
            secret && secretCommand && (
              <Copyable
                text={secretCommand}
                label={t('health.tab.connect.copyCommand', { secret })}
              />
            ),
          ],
        ]}
      />
    </Flex>
  );
}

function Links({ links }: { links: { url: string; text: string }[] }) {
  const { list } = useTextStyles();
  return (
    <ul className={list}>
      {links.map(({ url, text }) => (
        <li key={url}>
          <Link href={url} target="_blank" rel="noopener noreferrer">
            {text}
          </Link>
        </li>
      ))}
    </ul>
  );
}

/** What stands beside a chain: how to connect, the last backup, the log, pull requests and files. */
export function ChainAsides({
  details,
  kubernetesCluster,
}: {
  details: ChainDetails;
  kubernetesCluster: string;
}) {
  const t = useText();
  const { muted } = useTextStyles();
  const { connections, lastBackupAt, operatorContainers, files } = details;
  const { pullRequests, pullRequestsUnread } = details;
  return (
    <Flex direction="column" gap="4">
      {connections.length > 0 && (
        <Section title={t('health.tab.connect.title')}>
          {connections.map((connection, index) => (
            <ConnectionFacts key={index} {...connection} />
          ))}
        </Section>
      )}
      {lastBackupAt && (
        <Section title={t('health.tab.backup.title')}>
          <span>
            {t('health.age.ago', {
              duration: <Elapsed since={lastBackupAt} />,
            })}
          </span>
        </Section>
      )}
      {operatorContainers.length > 0 && (
        <Section title={t('health.tab.log.title')}>
          <OperatorLogs
            containers={operatorContainers}
            cluster={kubernetesCluster}
          />
        </Section>
      )}
      {files.length > 0 && (
        <>
          <Section title={t('health.tab.pullRequests.title')}>
            {pullRequests.length === 0 ? (
              <span className={muted}>
                {t(
                  `health.tab.pullRequests.${pullRequestsUnread ? 'unread' : 'none'}`,
                )}
              </span>
            ) : (
              <Links
                links={pullRequests.map(({ url, number, title }) => ({
                  url,
                  text: `#${number} ${title}`,
                }))}
              />
            )}
          </Section>
          <Section title={t('health.tab.files.title')}>
            <Links
              links={files.map(({ url, path }) => ({ url, text: path }))}
            />
          </Section>
        </>
      )}
    </Flex>
  );
}
