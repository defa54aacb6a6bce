import { FindingCode } from './findingCodes';

/**
 * What a finding is about.
 *
 * @public
 */
export interface Place {
  cluster?: string;
  /** A field of the request, dotted: `name`, `values.topics.0.partitions`. */
  field?: string;
  /** A file, from the repository's root. */
  path?: string;
  line?: number;
  /** An object reference. */
  object?: string;
  /** A JSON Pointer into that object. */
  pointer?: string;
}

/**
 * Something to know before a change is merged. An error stops the pull
 * request. Messages are plain text, with names between backticks.
 *
 * @public
 */
export interface Finding {
  code: FindingCode;
  severity: 'error' | 'warning' | 'note';
  message: string;
  place: Place;
  remedy: string;
  /** The lines of YAML that the remedy asks for. */
  snippet?: string;
  /** The object reference of another workload, where the remedy is to change that one first. */
  changeFirst?: string;
}
