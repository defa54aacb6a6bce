import { JsonValue } from '@backstage/types';
import Checkbox from '@material-ui/core/Checkbox';
import { makeStyles } from '@material-ui/core/styles';
import Table from '@material-ui/core/Table';
import TableBody from '@material-ui/core/TableBody';
import TableCell from '@material-ui/core/TableCell';
import TableHead from '@material-ui/core/TableHead';
import TableRow from '@material-ui/core/TableRow';
import Typography from '@material-ui/core/Typography';
import {
  ClusterDifference,
  Promotion,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { groupBy, isEqual } from 'lodash';
import { Translate, useText } from '../../useText';
import { FULL_ROW } from '../controls/FieldGrid';
import { RequestProps } from '../request/DraftRequest';
import { isTaken, withTaken } from './choices';

const useStyles = makeStyles(theme => ({
  table: {
    marginTop: theme.spacing(1),
    '& td, & th': { padding: theme.spacing(0.75, 1), overflowWrap: 'anywhere' },
  },
  absent: { color: theme.palette.text.secondary },
}));

function textOfValue(value: JsonValue | undefined, t: Translate) {
  if (typeof value === 'boolean') {
    return t(value ? 'forms.summary.yes' : 'forms.summary.no');
  }
  if (value === undefined || isEqual(value, [])) {
    return t('promote.absent');
  }
  const items = Array.isArray(value) ? value : [value];
  return items
    .map(item => (typeof item === 'object' ? JSON.stringify(item) : item))
    .join(', ');
}

function Row({
  row,
  choose,
}: {
  row: ClusterDifference;
  choose?: RequestProps;
}) {
  const t = useText();
  const classes = useStyles();
  const { label, source, target, result, stays, fixed } = row;
  const shown = (value?: JsonValue) => (
    <span className={value === undefined ? classes.absent : undefined}>
      {textOfValue(value, t)}
    </span>
  );
  return (
    <TableRow>
      {choose && (
        <TableCell>
          <Checkbox
            color="primary"
            size="small"
            style={{ padding: 0 }}
            disabled={fixed}
            checked={isTaken(choose.request, row)}
            onChange={(_, taken) =>
              choose.update(withTaken(choose.request, row, taken))
            }
            inputProps={{ 'aria-label': t('promote.takeOne', { label }) }}
          />
        </TableCell>
      )}
      <TableCell component="th" scope="row">
        {label}
      </TableCell>
      <TableCell>{shown(source)}</TableCell>
      <TableCell>{shown(target)}</TableCell>
      <TableCell>
        {isEqual(result, target) ? (
          shown(result)
        ) : (
          <strong>{shown(result)}</strong>
        )}
        {stays && !isEqual(result, source) && (
          <Typography variant="caption" color="textSecondary" display="block">
            {t(`promote.stays.${stays}`)}
          </Typography>
        )}
      </TableCell>
    </TableRow>
  );
}

/** How the source differs from each target. With `choose`, each difference can be taken or left. */
export function Differences({
  promotion: { from, differences },
  choose,
}: {
  promotion: Promotion;
  choose?: RequestProps;
}) {
  const t = useText();
  const classes = useStyles();
  const apart = differences.filter(
    ({ source, target, result }) =>
      !isEqual(source, target) || !isEqual(result, target),
  );
  return (
    <>
      {Object.entries(groupBy(apart, 'cluster')).map(([to, rows]) => (
        <div key={to} style={FULL_ROW}>
          <Typography variant="subtitle2" component="h3">
            {t('promote.title', { from, to })}
          </Typography>
          <Table
            size="small"
            className={classes.table}
            aria-label={t('promote.title', { from, to })}
          >
            <TableHead>
              <TableRow>
                {choose && (
                  <TableCell width={90}>{t('promote.take')}</TableCell>
                )}
                <TableCell>{t('promote.setting')}</TableCell>
                <TableCell>{from}</TableCell>
                <TableCell>{t('promote.now', { cluster: to })}</TableCell>
                <TableCell>{t('promote.after', { cluster: to })}</TableCell>
              </TableRow>
            </TableHead>
            <TableBody>
              {rows.map(row => (
                <Row key={row.id} row={row} choose={choose} />
              ))}
            </TableBody>
          </Table>
        </div>
      ))}
    </>
  );
}
