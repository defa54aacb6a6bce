import { CHECK_CODES } from './checkCodes';
import { LAYOUT_CODES } from './layoutCodes';
import { OPERATOR_CHANGE_CODES } from './operatorChangeCodes';
import { PLAN_CODES } from './planCodes';
import { PRESET_CODES } from './presetCodes';
import { PUBLISH_CODES } from './publishCodes';
import { SCHEMA_CODES } from './schemaCodes';
import { SERVICE_CODES } from './serviceCodes';
import { WORKLOAD_CHANGE_CODES } from './workloadChangeCodes';

/**
 * Every code that a finding can carry. The comment on each is its
 * documentation, which the manual links to.
 *
 * @public
 */
export const FINDING_CODES = [
  ...PLAN_CODES,
  ...PRESET_CODES,
  ...LAYOUT_CODES,
  ...CHECK_CODES,
  ...SCHEMA_CODES,
  ...WORKLOAD_CHANGE_CODES,
  ...OPERATOR_CHANGE_CODES,
  ...PUBLISH_CODES,
  ...SERVICE_CODES,
] as const;

/**
 * The kind of a finding.
 *
 * @public
 */
export type FindingCode = (typeof FINDING_CODES)[number];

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
