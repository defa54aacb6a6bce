import { JsonValue } from '@backstage/types';
import { InputProps } from '../controls/useInputProps';
import { Schema } from './Schema';

export interface FieldProps<T = JsonValue> extends InputProps {
  schema: Schema;
  /** The value is a manifest's, where absent, `false` and `{}` all differ. */
  literal?: boolean;
  value?: T;
  onChange(value: T | undefined): void;
}

/** Inputs from elsewhere in the request, such as a backup's credentials, to draw among an object's own. */
export interface Companion {
  /** The setting that makes them apply. */
  follows?: string;
  element: JSX.Element;
}
