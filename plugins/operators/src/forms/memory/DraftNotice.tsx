import Button from '@material-ui/core/Button';
import Alert from '@material-ui/lab/Alert';
import { useText } from '../../useText';
import { KeptValue } from './useKeptValue';

/** Says that the form holds an earlier draft, or that it could. */
export function DraftNotice({ kept }: { kept: KeptValue<never> }) {
  const t = useText();
  const { notice, restore, discard } = kept;
  return notice ? (
    <Alert
      severity="info"
      role="status"
      style={{ marginBottom: 24 }}
      action={
        <Button
          color="inherit"
          size="small"
          onClick={notice === 'offered' ? restore : discard}
        >
          {t(`forms.draft.${notice}Action`)}
        </Button>
      }
    >
      {t(`forms.draft.${notice}`)}
    </Alert>
  ) : null;
}
