import Box from '@material-ui/core/Box';
import { makeStyles } from '@material-ui/core/styles';
import Typography from '@material-ui/core/Typography';
import { Fragment } from 'react';
import { CodeSpans } from '../../components/CodeSpans';
import { useText } from '../../useText';
import { useCreateForm } from '../create/useCreateForm';
import { DraftRequest } from '../request/DraftRequest';
import { propertyOf, Schema } from '../schema/Schema';
import { settingsOf } from '../summary/settingsOf';

const useStyles = makeStyles(theme => ({
  settings: {
    ...theme.typography.body2,
    display: 'grid',
    gridTemplateColumns: 'fit-content(50%) minmax(0, 1fr)',
    gap: theme.spacing(0.5, 3),
    margin: theme.spacing(1.5, 0, 0),
    overflowWrap: 'anywhere',
    '& dt': { color: theme.palette.text.secondary },
    '& dd': { margin: 0 },
  },
}));

/** What a plan does, and the settings that it does it with. */
export function Outcome({
  request,
  sentences = [],
}: {
  request: DraftRequest;
  sentences?: string[];
}) {
  const t = useText();
  const classes = useStyles();
  const form = useCreateForm(request).value;
  const settings = settingsOf(request, t, form);
  // The planner lists the keys of the fields that a change sets.
  const labelled = (sentence: string) =>
    sentence.replace(/(?<=^Changes (?:`[^`]+`, )*)`(\w+)`/g, (text, key) =>
      String(propertyOf(form?.schema as Schema, key)?.title ?? text),
    );
  return (
    <>
      <Box component="ul" m={0} pl={2.5}>
        {sentences.map(sentence => (
          <Typography key={sentence} component="li" variant="body2">
            <CodeSpans text={labelled(sentence)} />
          </Typography>
        ))}
      </Box>
      {settings.length > 0 && (
        <dl className={classes.settings}>
          {settings.map(({ label, value }, index) => (
            <Fragment key={index}>
              <dt>{label}</dt>
              <dd>{value}</dd>
            </Fragment>
          ))}
        </dl>
      )}
    </>
  );
}
