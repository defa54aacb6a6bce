import ListItemText from '@material-ui/core/ListItemText';
import { createFilterOptions } from '@material-ui/lab/Autocomplete';
import { Choices } from '@operator-onboarding/backstage-plugin-operators-common';
import { keyBy } from 'lodash';
import { reasonOf } from '../../api';
import { useText } from '../../useText';
import { Answer } from '../api/useBackend';

export interface Option {
  value: string;
  label?: string;
  detail?: string;
}

export interface OptionProps {
  options: Option[];
  loading?: boolean;
  /** Why the options may be incomplete. */
  problem?: string;
}

/** A picker's options, from the backend's choices. */
export function optionsOf<T>(
  { value, loading, error }: Answer<Choices<T>>,
  toOptions: (items: T[]) => Option[],
): OptionProps {
  return {
    options: toOptions(value?.items ?? []),
    loading,
    problem: error ? reasonOf(error) : value?.problem,
  };
}

/** How both pickers list and search their options. */
export function useOptionProps({ options, loading }: OptionProps) {
  const t = useText();
  const byValue = new Map(Object.entries(keyBy(options, 'value')));
  const labelOf = (value: string) => byValue.get(value)?.label ?? value;
  return {
    options: [...byValue.keys()],
    loading,
    size: 'small' as const,
    getOptionLabel: labelOf,
    renderOption: (value: string) => (
      <ListItemText
        primary={labelOf(value)}
        secondary={byValue.get(value)?.detail}
        style={{ margin: 0 }}
      />
    ),
    filterOptions: createFilterOptions<string>({
      limit: 200,
      stringify: value => `${labelOf(value)} ${value}`,
    }),
    loadingText: t('forms.picker.loading'),
    noOptionsText: t('forms.picker.none'),
    openText: t('forms.picker.open'),
    closeText: t('forms.picker.close'),
    clearText: t('forms.picker.clear'),
  };
}
