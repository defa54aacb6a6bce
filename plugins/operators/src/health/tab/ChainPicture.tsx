import {
  DependencyGraph,
  DependencyGraphTypes,
} from '@backstage/core-components';
import { makeStyles } from '@material-ui/core/styles';
import {
  Chain,
  ChainLink,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { useMemo } from 'react';
import { statusOfLink, tint } from '../../components/looks';
import { StatusLabel } from '../../components/StatusLabel';
import { useTextStyles } from '../../components/styles';
import { useText } from '../../useText';

const NODE = { width: 128, height: 76 };

const useStyles = makeStyles(
  {
    node: {
      boxSizing: 'border-box',
      height: '100%',
      padding: '7px 10px',
      border: '1px solid',
      borderRadius: 'var(--bui-radius-3)',
      '& > *': {
        display: 'block',
        overflow: 'hidden',
        textOverflow: 'ellipsis',
        whiteSpace: 'nowrap',
      },
    },
  },
  { name: 'PluginOperatorsChainPicture' },
);

function LinkNode({ link }: { link: ChainLink }) {
  const t = useText();
  const { node } = useStyles();
  const { small } = useTextStyles();
  const { role, reason, objects } = link;
  const status = statusOfLink(link);
  const calm = status === 'healthy';
  return (
    <foreignObject {...NODE}>
      <div
        className={node}
        title={reason}
        style={{
          borderColor: tint(status, calm ? 35 : 100),
          background: tint(status, calm ? 4 : 10),
        }}
      >
        <strong>{t(`health.link.${role}`)}</strong>
        <div className={small}>
          {t('health.tab.objectCount', { count: objects.length })}
        </div>
        <div>
          <StatusLabel status={status} />
        </div>
      </div>
    </foreignObject>
  );
}

/** The chain, with an arrow from each link to those that rest on it. */
export function ChainPicture({ chain: { links } }: { chain: Chain }) {
  const t = useText();
  const { nodes, edges } = useMemo(
    () => ({
      nodes: links.map(link => ({ id: link.role, link })),
      edges: links.flatMap(({ role, after }) =>
        after.map(from => ({ from, to: role })),
      ),
    }),
    [links],
  );
  const inWords = links.map(
    link =>
      `${t(`health.link.${link.role}`)} ${t(`health.status.${statusOfLink(link)}`)}`,
  );
  return (
    <DependencyGraph
      role="img"
      aria-label={t('health.tab.picture', { links: inWords.join(', ') })}
      nodes={nodes}
      edges={edges}
      direction={DependencyGraphTypes.Direction.LEFT_RIGHT}
      renderNode={({ node }) => <LinkNode link={node.link} />}
      nodeMargin={16}
      rankMargin={32}
      paddingX={2}
      paddingY={2}
      zoom="disabled"
      allowFullscreen={false}
      showArrowHeads
    />
  );
}
