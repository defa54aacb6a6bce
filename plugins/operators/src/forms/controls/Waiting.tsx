import Button from '@material-ui/core/Button';
import LinearProgress from '@material-ui/core/LinearProgress';
import Alert from '@material-ui/lab/Alert';
import { reasonOf } from '../../api';
import { CodeSpans } from '../../components/CodeSpans';
import { useText } from '../../useText';
import { Answer } from '../api/useBackend';
import { FULL_ROW } from './FieldGrid';

/** Stands in for what the backend has not answered: it is on its way, or it failed. */
export function Waiting({ answer }: { answer?: Answer<unknown> }) {
  const t = useText();
  if (!answer?.error || answer.loading) {
    return (
      <LinearProgress aria-label={t('forms.picker.loading')} style={FULL_ROW} />
    );
  }
  return (
    <Alert
      severity="error"
      style={FULL_ROW}
      action={
        <Button color="inherit" size="small" onClick={answer.retry}>
          {t('forms.retry')}
        </Button>
      }
    >
      <CodeSpans text={reasonOf(answer.error)} />
    </Alert>
  );
}
