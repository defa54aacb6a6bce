import ButtonBase from '@material-ui/core/ButtonBase';
import { alpha, makeStyles } from '@material-ui/core/styles';
import ClosedIcon from '@material-ui/icons/ChevronRight';
import OpenIcon from '@material-ui/icons/ExpandMore';
import { FileDiff } from '@operator-onboarding/backstage-plugin-operators-common';
import { sumBy } from 'lodash';
import { useState } from 'react';
import { useText } from '../../useText';

/** A longer change starts as a list of files. */
const OPEN_LINES = 80;

const useStyles = makeStyles(theme => ({
  files: {
    border: `1px solid ${theme.palette.divider}`,
    borderRadius: theme.shape.borderRadius,
    overflow: 'hidden',
    '& > * + *': { borderTop: `1px solid ${theme.palette.divider}` },
  },
  header: {
    ...theme.typography.body2,
    width: '100%',
    gap: theme.spacing(1),
    padding: theme.spacing(0.75, 1.5, 0.75, 1),
    textAlign: 'left',
    '&:hover': { background: theme.palette.action.hover },
    '&:focus-visible': {
      outline: `2px solid ${theme.palette.primary.main}`,
      outlineOffset: -2,
    },
  },
  change: { minWidth: 64, fontWeight: 600 },
  path: { flex: 1, overflowWrap: 'anywhere' },
  counts: { whiteSpace: 'nowrap' },
  hunk: {
    borderTop: `1px dashed ${theme.palette.divider}`,
    fontFamily: 'monospace',
    fontSize: 12,
    lineHeight: 1.6,
  },
  line: { display: 'flex', whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' },
  number: {
    flex: '0 0 48px',
    paddingRight: theme.spacing(1),
    textAlign: 'right',
    userSelect: 'none',
  },
  sign: { flex: '0 0 20px', userSelect: 'none' },
  added: { background: alpha(theme.palette.success.main, 0.14) },
  removed: { background: alpha(theme.palette.error.main, 0.14) },
}));

const linesOf = ({ hunks }: FileDiff) => hunks.flatMap(({ lines }) => lines);

function Hunk({ oldStart, newStart, lines }: FileDiff['hunks'][number]) {
  const classes = useStyles();
  const colours: Record<string, string> = {
    '+': classes.added,
    '-': classes.removed,
  };
  const next = { old: oldStart, new: newStart };
  const numberOf = (sign: string) => {
    const number = sign === '-' ? next.old : next.new;
    next.old += Number(sign === '-' || sign === ' ');
    next.new += Number(sign === '+' || sign === ' ');
    return sign === '\\' ? '' : number;
  };
  return (
    <div className={classes.hunk}>
      {lines.map((line, index) => (
        <div
          key={index}
          className={`${classes.line} ${colours[line[0]] ?? ''}`}
        >
          <span className={classes.number}>{numberOf(line[0])}</span>
          <span className={classes.sign}>{line[0]}</span>
          <span>{line.slice(1)}</span>
        </div>
      ))}
    </div>
  );
}

function File({
  file,
  initiallyOpen,
}: {
  file: FileDiff;
  initiallyOpen: boolean;
}) {
  const t = useText();
  const classes = useStyles();
  const [open, setOpen] = useState(initiallyOpen);
  const count = (sign: string) =>
    linesOf(file).filter(line => line.startsWith(sign)).length;
  const Icon = open ? OpenIcon : ClosedIcon;
  return (
    <div>
      <ButtonBase
        disableRipple
        className={classes.header}
        aria-expanded={open}
        onClick={() => setOpen(!open)}
      >
        <Icon fontSize="small" color="action" />
        <span className={classes.change}>
          {t(`forms.preview.change.${file.change}`)}
        </span>{' '}
        <code className={classes.path}>{file.path}</code>{' '}
        <span
          className={classes.counts}
        >{`+${count('+')} −${count('-')}`}</span>
      </ButtonBase>
      {open && file.hunks.map(hunk => <Hunk key={hunk.oldStart} {...hunk} />)}
    </div>
  );
}

/** The diff, file by file. */
export function FileDiffs({ files }: { files: FileDiff[] }) {
  const isShort = sumBy(files, file => linesOf(file).length) <= OPEN_LINES;
  return (
    <div className={useStyles().files}>
      {files.map(file => (
        <File key={file.path} file={file} initiallyOpen={isShort} />
      ))}
    </div>
  );
}
