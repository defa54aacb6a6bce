import { Badge, Flex } from '@backstage/ui';
import {
  OperatorInstall,
  OperatorSummary,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { useText } from '../useText';
import { useTextStyles } from './styles';

const withoutPrefix = (version?: string) => version?.replace(/^v/, '');

/** An operator's version in Git, with the one that runs where they differ, and what is newer. */
export function OperatorVersion({
  install: { version, behind, newerVersion },
  live,
}: {
  install: OperatorInstall;
  live?: OperatorSummary;
}) {
  const t = useText();
  const { nowrap, small } = useTextStyles();
  // On a cluster with two installs, `live` may be the other one.
  const running =
    (live?.gitVersion ?? version) === version
      ? live?.runningVersion
      : undefined;
  const shown = version ?? running;
  const differs =
    version && running && withoutPrefix(running) !== withoutPrefix(version);
  return (
    <Flex
      gap="2"
      align="center"
      className={nowrap}
      style={{ flexWrap: 'wrap', rowGap: 0 }}
    >
      {shown && <span>{t('health.version.label', { version: shown })} </span>}
      {!version && (
        <span className={small}>{t('fleet.operators.unpinned')} </span>
      )}
      {differs && (
        <span>{t('fleet.operators.running', { version: running })} </span>
      )}
      {behind && <Badge size="medium">{t('fleet.operators.behind')} </Badge>}
      {newerVersion && (
        <Badge size="medium">
          {t('health.version.newer', { version: newerVersion })}{' '}
        </Badge>
      )}
    </Flex>
  );
}
