import {
  GroupKind,
  KubernetesObject,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { ApiKind } from '../base/objects';
import { ReadFailure, ReadResult, ServedKind } from '../base/reads';

/** `pending` until the service has read what was asked for. */
export type Lookup<T> = ReadResult<T> | { status: 'pending' };

export interface Selection {
  namespace?: string;
  name?: string;
  labels?: Record<string, string>;
  /** A selector as a user wrote it. */
  labelSelector?: string;
  fieldSelector?: string;
  metadataOnly?: boolean;
}

/**
 * What is known of one cluster. Answers are synchronous, so that tracing stays
 * pure: the service reads all that a trace asked for in one round of parallel
 * requests, and traces again until nothing is pending.
 */
export interface Live {
  /** With a name, a list of one. */
  objects(kind: ApiKind, selection: Selection): Lookup<KubernetesObject[]>;
  /** From API discovery: the kinds of a group, at one version or at all. */
  kinds(group: string, version?: string): Lookup<ServedKind[]>;
}

export function valuesOf<T>(lookup: Lookup<T[]>): T[] {
  return lookup.status === 'ok' ? lookup.value : [];
}

/** Why a cluster gave no answer. A lookup that is pending has not failed. */
export function failureOf(lookup: Lookup<unknown>): ReadFailure | undefined {
  return 'message' in lookup ? lookup : undefined;
}

/** Only a group with a dot can be a CRD's. */
export const mayBeCustom = ({ group }: GroupKind): boolean =>
  group.includes('.');
