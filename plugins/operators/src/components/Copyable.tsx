import { CopyTextButton } from '@backstage/core-components';
import { makeStyles } from '@material-ui/core/styles';
import { BORDER } from './styles';

const useStyles = makeStyles(
  {
    root: {
      display: 'flex',
      alignItems: 'center',
      gap: 'var(--bui-space-2)',
      paddingInlineStart: 'var(--bui-space-3)',
      border: BORDER,
      borderRadius: 'var(--bui-radius-2)',
      background: 'var(--bui-bg-neutral-1)',
      '& button': { flexShrink: 0, alignSelf: 'flex-start' },
      '& svg': { fontSize: 16 },
    },
    text: {
      flex: 1,
      padding: 'var(--bui-space-1) 0',
      whiteSpace: 'pre-wrap',
    },
  },
  { name: 'PluginOperatorsCopyable' },
);

export function Copyable({ text, label }: { text: string; label: string }) {
  const classes = useStyles();
  return (
    <div className={classes.root}>
      <code className={classes.text}>{text}</code>
      <CopyTextButton text={text} aria-label={label} variant="tertiary" />
    </div>
  );
}
