import { useText } from '../../useText';
import { useBackend } from '../api/useBackend';
import { useFormScope } from './FormScope';
import { optionsOf } from './options';
import { Picker } from './Picker';
import { InputProps } from './useInputProps';

interface Props extends InputProps {
  value?: string;
  onChange(value: string | undefined): void;
}

export function NamespacePicker(props: Props) {
  const t = useText();
  const { cluster } = useFormScope();
  const answer = useBackend(
    client => (cluster ? client.getNamespaces(cluster) : undefined),
    [cluster],
  );
  const isNew =
    props.value &&
    answer.value?.items.every(({ name }) => name !== props.value);
  return (
    <Picker
      free
      {...props}
      {...optionsOf(answer, items =>
        items.map(({ name, inGit }) => ({
          value: name,
          detail: inGit ? undefined : t('forms.picker.notInGit'),
        })),
      )}
      help={
        isNew
          ? t('forms.help.newNamespace')
          : props.help || t('forms.help.namespace')
      }
    />
  );
}

export function StorageClassPicker(props: Props) {
  const t = useText();
  const { cluster } = useFormScope();
  const answer = useBackend(
    client => (cluster ? client.getStorageClasses(cluster) : undefined),
    [cluster],
  );
  return (
    <Picker
      free
      {...props}
      {...optionsOf(answer, items =>
        items.map(({ name, isDefault }) => ({
          value: name,
          detail: isDefault ? t('forms.picker.isDefault') : undefined,
        })),
      )}
      help={props.help || t('forms.help.storageClass')}
    />
  );
}
