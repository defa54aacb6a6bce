import Button from '@material-ui/core/Button';
import IconButton from '@material-ui/core/IconButton';
import AddIcon from '@material-ui/icons/Add';
import RemoveIcon from '@material-ui/icons/DeleteOutline';
import { useText } from '../../useText';
import { FULL_ROW } from '../controls/FieldGrid';

interface Props {
  name: string;
  onClick(): void;
}

export function AddButton({ name, onClick }: Props) {
  const t = useText();
  return (
    <div style={FULL_ROW}>
      <Button
        size="small"
        color="primary"
        startIcon={<AddIcon />}
        aria-label={t('forms.schema.addTo', { name })}
        onClick={onClick}
      >
        {t('forms.schema.add')}
      </Button>
    </div>
  );
}

export function RemoveButton({ name, onClick }: Props) {
  const label = useText()('forms.schema.remove', { name });
  return (
    <IconButton
      size="small"
      aria-label={label}
      title={label}
      onClick={onClick}
      style={{ marginTop: 4 }}
    >
      <RemoveIcon />
    </IconButton>
  );
}
