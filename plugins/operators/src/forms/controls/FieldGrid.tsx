import { darken, lighten, makeStyles } from '@material-ui/core/styles';
import { ReactNode } from 'react';

export const FULL_ROW = { gridColumn: '1 / -1' };

// Nested grids inherit `--field-columns`, and so have one column too.
const SINGLE = { ...FULL_ROW, '--field-columns': 1, maxWidth: 760 };

const useStyles = makeStyles(theme => ({
  grid: {
    display: 'grid',
    gridTemplateColumns: 'repeat(var(--field-columns, 2), minmax(0, 1fr))',
    gap: theme.spacing(2.5, 3),
    alignItems: 'start',
    // The theme's error colour is too faint for small text, in light and in dark.
    '& label.Mui-error, & label .Mui-error, & p.Mui-error': {
      color:
        theme.palette.type === 'dark'
          ? lighten(theme.palette.error.main, 0.5)
          : darken(theme.palette.error.main, 0.25),
    },
    [theme.breakpoints.down('xs')]: { gridTemplateColumns: 'minmax(0, 1fr)' },
  },
}));

/** Lays inputs out in two columns or, with `single`, in one. */
export function FieldGrid({
  single,
  children,
}: {
  single?: boolean;
  children: ReactNode;
}) {
  return (
    <div className={useStyles().grid} style={single ? SINGLE : FULL_ROW}>
      {children}
    </div>
  );
}
