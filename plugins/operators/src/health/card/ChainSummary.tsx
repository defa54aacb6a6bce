import { Flex, Text } from '@backstage/ui';
import {
  Chain,
  OperatorInstall,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { DiagnosisFacts } from '../../components/DiagnosisFacts';
import { ReadingAge } from '../../components/Elapsed';
import { EntityLink } from '../../components/EntityLink';
import { statusOf } from '../../components/looks';
import { OperatorVersion } from '../../components/OperatorVersion';
import { StatusLabel } from '../../components/StatusLabel';
import { useTextStyles } from '../../components/styles';
import { useText } from '../../useText';
import { ChainStrip } from '../ChainStrip';

interface Props {
  chain: Chain;
  /** The entity whose page this is. */
  entityRef: string;
  /** For an operator: its version on the chain's cluster. */
  install?: OperatorInstall;
  /** The card has told this diagnosis already. */
  told: boolean;
}

/** One workload or operator on one cluster. */
export function ChainSummary({ chain, entityRef, install, told }: Props) {
  const t = useText();
  const { small } = useTextStyles();
  const { subject, cluster, placedBy, diagnosis, links } = chain;
  const hasNews = diagnosis.verdict !== 'healthy' || diagnosis.link;
  return (
    <Flex direction="column" gap="2">
      <Flex align="center" gap="3" style={{ flexWrap: 'wrap', rowGap: 0 }}>
        <Text as="h4" weight="bold">
          {subject.entityRef === entityRef
            ? t('health.chain.cluster', { cluster })
            : t('health.chain.subject', {
                name: (
                  <EntityLink
                    entityRef={subject.entityRef}
                    name={subject.name}
                  />
                ),
                cluster,
              })}
        </Text>
        <StatusLabel status={statusOf(chain)} />
        {install && <OperatorVersion install={install} live={chain} />}
        {placedBy && (
          <span className={small}>
            {t('health.chain.placedBy', { cluster: placedBy })}
          </span>
        )}
        <ReadingAge reading={chain} />
      </Flex>
      {links.length > 0 && <ChainStrip chain={chain} />}
      {!told && hasNews && (
        <>
          <Text as="p">{diagnosis.headline}</Text>
          <DiagnosisFacts row={chain} />
        </>
      )}
    </Flex>
  );
}
