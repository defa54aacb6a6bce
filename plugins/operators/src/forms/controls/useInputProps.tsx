import { useId, useState } from 'react';
import { CodeSpans } from '../../components/CodeSpans';
import { useText } from '../../useText';
import { withLabel } from '../request/labels';
import { textOf } from './ErrorText';
import { isWithin, useErrors, useFormScope } from './FormScope';
import { RelatedLink } from './RelatedLink';

export interface InputProps {
  /** The dotted field of the request that it sets. */
  field: string;
  label: string;
  help?: string;
  required?: boolean;
}

/** How long a field waits after losing the focus, since a message that appears during a click moves what is being clicked. */
const CLICK_MS = 300;

/**
 * What every text field shares: its look, its help, and its errors in the
 * help's place. A required field is not blamed for being empty until it has
 * been touched, or the user has tried to go on.
 */
export function useInputProps(
  { field, label, help, required }: InputProps,
  isEmpty = false,
) {
  const t = useText();
  const errors = useErrors(field);
  const autoFocus = isWithin(useFormScope().focus, field);
  const [touched, setTouched] = useState(autoFocus);
  const touch = () => setTouched(true);
  const problem =
    required && isEmpty
      ? touched && `${t('forms.required')} ${help ?? ''}`.trim()
      : textOf(errors.map(error => withLabel(error, label)));
  const text = problem || help;
  return {
    id: useId(),
    label,
    required,
    error: Boolean(problem),
    helperText: text && (
      <>
        <CodeSpans text={text} />
        <RelatedLink findings={errors} />
      </>
    ),
    autoFocus,
    variant: 'outlined' as const,
    size: 'small' as const,
    fullWidth: true,
    onChangeCapture: touch,
    onInvalidCapture: touch,
    onBlurCapture: () => isEmpty && setTimeout(touch, CLICK_MS),
  };
}
