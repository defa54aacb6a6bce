import { makeStyles } from '@material-ui/core/styles';

/** Backstage UI's secondary text lacks contrast on its own dark cards. */
export const MUTED =
  'color-mix(in srgb, var(--bui-fg-primary) 76%, transparent)';
export const BORDER =
  '1px solid color-mix(in srgb, var(--bui-fg-primary) 14%, transparent)';

export const useTextStyles = makeStyles(
  theme => ({
    body: {
      fontFamily: 'var(--bui-font-regular)',
      fontSize: 'var(--bui-font-size-3)',
      lineHeight: 1.45,
      color: 'var(--bui-fg-primary)',
      minWidth: 0,
      overflowWrap: 'anywhere',
      '& code': { fontFamily: 'var(--bui-font-monospace)', fontSize: '0.9em' },
    },
    muted: { color: MUTED },
    small: { color: MUTED, fontSize: 'var(--bui-font-size-2)' },
    list: {
      display: 'grid',
      gap: 'var(--bui-space-2)',
      margin: 0,
      padding: 0,
      listStyle: 'none',
    },
    table: {
      width: '100%',
      borderCollapse: 'collapse',
      '& th, & td': {
        padding: 'var(--bui-space-2) var(--bui-space-3)',
        borderBottom: BORDER,
        textAlign: 'start',
        verticalAlign: 'top',
      },
      '& th': { whiteSpace: 'nowrap' },
      '& tbody tr:last-child > *': { borderBottom: 0 },
      '& tr > :first-child': { paddingInlineStart: 0 },
    },
    // On a phone a row's cells wrap, and its prose takes a line of its own.
    wrappingRows: {
      [theme.breakpoints.down('xs')]: {
        '& thead': { display: 'none' },
        '& tr': {
          display: 'flex',
          flexWrap: 'wrap',
          columnGap: 'var(--bui-space-3)',
          padding: 'var(--bui-space-2) 0',
        },
        '& tr + tr': { borderTop: BORDER },
        '& td': { padding: 0, border: 0, whiteSpace: 'normal' },
        '& td:first-child': { flexGrow: 1 },
        '& td[width]': { order: 1, width: '100%' },
      },
    },
    nowrap: { whiteSpace: 'nowrap' },
    labelled: {
      display: 'inline-flex',
      alignItems: 'baseline',
      gap: '0.35em',
      whiteSpace: 'nowrap',
      '& svg': { alignSelf: 'center' },
    },
  }),
  { name: 'PluginOperatorsText' },
);
