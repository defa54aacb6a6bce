import Box from '@material-ui/core/Box';
import Button from '@material-ui/core/Button';
import Chip from '@material-ui/core/Chip';
import { useText } from '../../useText';
import { useFormScope } from '../controls/FormScope';

/** Says that a cluster has a value of its own, and takes it back to the shared one. */
export function OverrideMark({
  name,
  onReset,
}: {
  name: string;
  onReset(): void;
}) {
  const t = useText();
  const { cluster = '' } = useFormScope();
  return (
    <Box display="flex" alignItems="center" gridGap={4} minHeight={36}>
      <Chip
        size="small"
        variant="outlined"
        label={t('forms.overrides.own', { cluster })}
        style={{ margin: 0 }}
      />
      <Button
        size="small"
        color="primary"
        aria-label={t('forms.overrides.resetField', { name, cluster })}
        onClick={onReset}
      >
        {t('forms.overrides.reset')}
      </Button>
    </Box>
  );
}
