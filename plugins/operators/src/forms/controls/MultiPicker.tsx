import TextField from '@material-ui/core/TextField';
import Autocomplete from '@material-ui/lab/Autocomplete';
import { compact, union } from 'lodash';
import { useMemo } from 'react';
import { useText } from '../../useText';
import { OptionProps, useOptionProps } from './options';
import { InputProps, useInputProps } from './useInputProps';

interface Props extends InputProps, OptionProps {
  /** Takes typed entries, and has no options. */
  free?: boolean;
  value?: string[];
  onChange(value: string[]): void;
}

const NONE: string[] = [];

/** A list of words, as chips. */
export function MultiPicker({ free, value = NONE, onChange, ...props }: Props) {
  const t = useText();
  const input = useInputProps(
    { ...props, help: props.problem ?? props.help },
    value.length === 0,
  );
  const list = useOptionProps(props);
  // MUI empties the input whenever it is given another array, even an equal one.
  const key = JSON.stringify(value);
  const chosen = useMemo<string[]>(() => JSON.parse(key), [key]);
  return (
    <Autocomplete<string, true, false, boolean>
      {...list}
      multiple
      id={input.id}
      aria-label={props.label}
      options={free ? list.options : union(list.options, chosen)}
      freeSolo={free}
      autoSelect={free}
      autoHighlight={!free}
      filterSelectedOptions
      value={chosen}
      onChange={(_, entries) =>
        onChange(compact(entries.map(each => each.trim())))
      }
      renderInput={params => (
        <TextField
          {...input}
          {...params}
          placeholder={free ? t('forms.picker.typeAndEnter') : undefined}
          inputProps={{
            ...params.inputProps,
            required: props.required && chosen.length === 0,
          }}
        />
      )}
    />
  );
}
