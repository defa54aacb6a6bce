import Typography from '@material-ui/core/Typography';
import { CodeSpans } from '../../components/CodeSpans';
import { FULL_ROW } from './FieldGrid';

/** A quiet sentence across the form. */
export function Hint({ text }: { text?: string }) {
  return text ? (
    <Typography variant="body2" color="textSecondary" style={FULL_ROW}>
      <CodeSpans text={text} />
    </Typography>
  ) : null;
}
