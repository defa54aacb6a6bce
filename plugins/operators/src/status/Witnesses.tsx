import { Flex, Text } from '@backstage/ui';
import {
  AppliedPath,
  Witness,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { useTextStyles } from '../components/styles';
import { useText } from '../useText';

/** A ResourceSet or an ApplicationSet can make hundreds of units. */
const MOST_SHOWN = 5;

/** On whose word a cluster is believed to apply its entry point. */
export function Witnesses({ witnesses }: { witnesses: Witness[] }) {
  const t = useText();
  const describe = (witness: Witness) => {
    switch (witness.type) {
      case 'cluster':
        return t('status.witness.cluster', {
          cluster: <code>{witness.kubernetesCluster}</code>,
          kind: witness.unit.kind,
          unit: <code>{witness.unit.name}</code>,
        });
      case 'git':
        return t('status.witness.git', { path: <code>{witness.path}</code> });
      default:
        return t('status.witness.config');
    }
  };
  return (
    <>
      {witnesses.map(witness => (
        <span key={witness.type}>{describe(witness)}</span>
      ))}
    </>
  );
}

function Applied({ applied }: { applied: AppliedPath }) {
  const t = useText();
  const { muted } = useTextStyles();
  const { unit, path, url, revision, serviceAccount, project } = applied;
  const details = [
    `${unit.kind} ${unit.name}`,
    applied.liveOnly && t('status.applied.liveOnly'),
    revision && t('status.applied.revision', { revision }),
    serviceAccount && t('status.applied.serviceAccount', { serviceAccount }),
    project && t('status.applied.project', { project }),
  ];
  return (
    <Flex direction="column" gap="0" align="start">
      <code title={url}>{path || '.'}</code>
      <span className={muted}>{details.filter(Boolean).join(', ')}</span>
    </Flex>
  );
}

/** The paths that a cluster starts from, each with the unit that applies it. */
export function AppliedPaths({ applies }: { applies: AppliedPath[] }) {
  const t = useText();
  const hidden = applies.length - MOST_SHOWN;
  return (
    <>
      {applies.slice(0, MOST_SHOWN).map(applied => (
        <Applied
          key={`${applied.unit.namespace}/${applied.unit.name}`}
          applied={applied}
        />
      ))}
      {hidden > 0 && (
        <Text color="secondary">
          {t('status.applied.more', { number: String(hidden) })}
        </Text>
      )}
    </>
  );
}
