import { makeStyles } from '@material-ui/core/styles';
import { Fragment, ReactNode } from 'react';
import { MUTED } from './styles';

const useStyles = makeStyles(
  theme => ({
    root: {
      display: 'grid',
      gridTemplateColumns: 'max-content minmax(0, 1fr)',
      alignItems: 'baseline',
      gap: 'var(--bui-space-2) var(--bui-space-4)',
      margin: 0,
      '& > dt': { color: MUTED },
      '& > dd': { display: 'grid', gap: 'var(--bui-space-2)', margin: 0 },
      [theme.breakpoints.down('xs')]: {
        gridTemplateColumns: 'minmax(0, 1fr)',
        rowGap: 0,
        '& > dd + dt': { marginTop: 'var(--bui-space-2)' },
      },
    },
  }),
  { name: 'PluginOperatorsFacts' },
);

/** Labelled values. Those with no value are left out. */
export function Facts({ facts }: { facts: [string, ReactNode][] }) {
  const { root } = useStyles();
  const known = facts.filter(([, value]) => value);
  return known.length === 0 ? null : (
    <dl className={root}>
      {known.map(([label, value]) => (
        <Fragment key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </Fragment>
      ))}
    </dl>
  );
}
