import {
  Accordion,
  AccordionPanel,
  AccordionTrigger,
  Flex,
  Text,
} from '@backstage/ui';
import { makeStyles } from '@material-ui/core/styles';
import {
  Chain,
  ObjectHealth,
  stringifyObjectRef,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { sortBy } from 'lodash';
import { useState } from 'react';
import { qualifiedName } from '../../components/names';
import { StatusLabel } from '../../components/StatusLabel';
import { useTextStyles } from '../../components/styles';
import { useText } from '../../useText';
import { Conditions, Warnings } from './Evidence';

const useStyles = makeStyles(
  {
    summary: {
      flex: 1,
      display: 'flex',
      alignItems: 'center',
      gap: 'var(--bui-space-3)',
      marginInlineEnd: 'var(--bui-space-3)',
      textAlign: 'start',
    },
    name: { flex: 1 },
  },
  { name: 'PluginOperatorsChainObjects' },
);

function ObjectPanel({
  chain,
  object,
}: {
  chain: Chain;
  object: ObjectHealth;
}) {
  const t = useText();
  const classes = useStyles();
  const { body, small, muted } = useTextStyles();
  const { ref, verdict, reason } = object;
  const id = stringifyObjectRef(ref);
  const { conditions = [], events = [] } =
    chain.details?.objects.find(one => stringifyObjectRef(one.ref) === id) ??
    {};
  const { object: lead } = chain.diagnosis;
  // The object that the headline is about stands open, until the user says otherwise.
  const [chosen, choose] = useState<boolean>();
  const expanded = chosen ?? (!!lead && stringifyObjectRef(lead) === id);
  return (
    <Accordion isExpanded={expanded} onExpandedChange={choose}>
      <AccordionTrigger level={4}>
        <span className={`${body} ${classes.summary}`}>
          <span className={classes.name}>
            <span className={muted}>{ref.kind}</span> {qualifiedName(ref)}
          </span>{' '}
          {events.length > 0 && (
            <span className={small}>
              {t('health.tab.warnings', { count: events.length })}{' '}
            </span>
          )}
          <StatusLabel status={verdict} />
        </span>
      </AccordionTrigger>
      <AccordionPanel>
        {expanded && (
          <Flex direction="column" gap="2" pt="2">
            <span>{reason}</span>
            {conditions.length > 0 && <Conditions conditions={conditions} />}
            {events.length > 0 && <Warnings events={events} />}
          </Flex>
        )}
      </AccordionPanel>
    </Accordion>
  );
}

/** Each link's objects, with their conditions and recent warnings. Trouble comes first. */
export function ChainObjects({ chain }: { chain: Chain }) {
  const t = useText();
  const links = sortBy(
    chain.links,
    ({ role }) => role !== chain.diagnosis.link,
    ({ verdict }) => verdict === 'healthy',
  );
  return (
    <>
      {links.map(({ role, objects }) => (
        <Flex key={role} direction="column" gap="1">
          <Text as="h3" weight="bold">
            {t(`health.link.${role}`)}
          </Text>
          {objects.map(object => (
            <ObjectPanel
              key={stringifyObjectRef(object.ref)}
              chain={chain}
              object={object}
            />
          ))}
        </Flex>
      ))}
    </>
  );
}
