import { makeStyles } from '@material-ui/core/styles';
import { Chain } from '@operator-onboarding/backstage-plugin-operators-common';
import { statusOfLink, tint } from '../components/looks';
import { StatusIcon } from '../components/StatusLabel';
import { BORDER, useTextStyles } from '../components/styles';
import { useText } from '../useText';

const useStyles = makeStyles(
  {
    root: {
      display: 'grid',
      gridTemplateColumns: 'repeat(auto-fit, minmax(4.75rem, 1fr))',
      margin: 0,
      padding: 0,
      listStyle: 'none',
    },
    link: {
      position: 'relative',
      display: 'flex',
      flexDirection: 'column',
      alignItems: 'center',
      padding: 'var(--bui-space-2) 0',
      borderRadius: 'var(--bui-radius-3)',
      whiteSpace: 'nowrap',
      '& svg': { marginBottom: 'var(--bui-space-1)' },
      // Half of the line to each neighbour, so that a wrapped row stays tidy.
      '&:not(:first-child)::before, &:not(:last-child)::after': {
        content: '""',
        position: 'absolute',
        top: 'calc(var(--bui-space-2) + 0.75rem - 1px)',
        width: 'calc(50% - 1rem)',
        borderTop: BORDER,
        borderTopWidth: 2,
      },
      '&::before': { insetInlineStart: 0 },
      '&::after': { insetInlineEnd: 0 },
    },
  },
  { name: 'PluginOperatorsChainStrip' },
);

/** The links from source to pods, with the one that the headline is about picked out. */
export function ChainStrip({ chain }: { chain: Chain }) {
  const t = useText();
  const classes = useStyles();
  const { small } = useTextStyles();
  const { links, diagnosis, subject, cluster } = chain;
  const shown = links.map(link => ({ ...link, status: statusOfLink(link) }));
  return (
    <ol
      className={classes.root}
      aria-label={t('health.chain.label', { name: subject.name, cluster })}
    >
      {shown.map(({ role, status, reason }) => (
        <li
          key={role}
          className={classes.link}
          title={reason}
          style={
            role === diagnosis.link
              ? { background: tint(status, 9), fontWeight: 600 }
              : undefined
          }
        >
          <StatusIcon status={status} size="1.5rem" />
          <span>{t(`health.link.${role}`)}</span>{' '}
          <span className={small}>{t(`health.status.${status}`)}</span>
        </li>
      ))}
    </ol>
  );
}
