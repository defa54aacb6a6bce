import { JsonValue } from '@backstage/types';
import { useText } from '../../useText';
import {
  NamespacePicker,
  StorageClassPicker,
} from '../controls/clusterPickers';
import { MultiPicker } from '../controls/MultiPicker';
import { Picker } from '../controls/Picker';
import { Select } from '../controls/Select';
import { TextInput } from '../controls/TextInput';
import { Toggle } from '../controls/Toggle';
import { FieldProps } from './FieldProps';
import { parseScalar } from './parseScalar';

/** What operators call it, where no recipe gives the field a role. */
const STORAGE_CLASS = /\.storageClass(Name)?$/;

export function ScalarField({
  schema,
  literal,
  value,
  onChange,
  ...input
}: FieldProps) {
  const t = useText();
  if (schema.type === 'boolean' && !literal) {
    return <Toggle {...input} value={value === true} onChange={onChange} />;
  }
  const choices = schema.enum ?? (schema.type === 'boolean' && [true, false]);
  if (choices) {
    const mayBeAbsent = !input.required && schema.default === undefined;
    return (
      <Select
        {...input}
        options={choices.map(each => ({
          value: each,
          label: String(each),
          detail: schema.enumHints?.[String(each)],
        }))}
        none={mayBeAbsent ? t('forms.schema.notSet') : undefined}
        value={value}
        onChange={onChange}
      />
    );
  }
  const text = {
    ...input,
    value: value?.toString(),
    onChange: (typed?: string) => onChange(typed && parseScalar(typed, schema)),
  };
  if (schema['x-role'] === 'storage-class' || STORAGE_CLASS.test(input.field)) {
    return <StorageClassPicker {...text} />;
  }
  if (schema['x-role'] === 'namespace') {
    return <NamespacePicker {...text} />;
  }
  if (schema['x-suggestions']) {
    return <Picker free {...text} options={schema['x-suggestions']} />;
  }
  return <TextInput {...text} multiline={text.value?.includes('\n')} />;
}

export function ScalarListField({
  schema,
  literal: _,
  value,
  onChange,
  ...input
}: FieldProps<JsonValue[]>) {
  const items = schema.items!;
  return (
    <MultiPicker
      {...input}
      free={!items.enum}
      options={(items.enum ?? []).map(each => ({
        value: String(each),
        detail: items.enumHints?.[String(each)],
      }))}
      value={value?.map(String)}
      onChange={texts => {
        const kept = (text: string) =>
          value?.find(each => String(each) === text);
        const list = texts.map(text => kept(text) ?? parseScalar(text, items));
        onChange(list.length > 0 || schema.default ? list : undefined);
      }}
    />
  );
}
