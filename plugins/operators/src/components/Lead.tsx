import { Text } from '@backstage/ui';
import { makeStyles } from '@material-ui/core/styles';
import { ReactNode } from 'react';
import { Status, tint } from './looks';
import { StatusIcon } from './StatusLabel';

const useStyles = makeStyles(
  {
    root: {
      display: 'grid',
      gridTemplateColumns: 'auto minmax(0, 1fr)',
      gap: 'var(--bui-space-3)',
      padding: 'var(--bui-space-3) var(--bui-space-4)',
      border: '1px solid',
      borderRadius: 'var(--bui-radius-3)',
    },
    content: { display: 'grid', gap: 'var(--bui-space-3)' },
  },
  { name: 'PluginOperatorsLead' },
);

/** The answer that a view opens with. Screen readers hear it when it changes. */
export function Lead({
  status,
  headline,
  children,
}: {
  status: Status;
  headline: string;
  children?: ReactNode;
}) {
  const classes = useStyles();
  return (
    <div
      className={classes.root}
      style={{ background: tint(status, 7), borderColor: tint(status, 30) }}
    >
      <StatusIcon status={status} size="1.4rem" />
      <div className={classes.content}>
        <Text as="p" variant="body-large" weight="bold" role="status">
          {headline}
        </Text>
        {children}
      </div>
    </div>
  );
}
