import { Finding } from '@operator-onboarding/backstage-plugin-operators-common';
import {
  bySeverity,
  SEVERITIES,
} from '@operator-onboarding/backstage-plugin-operators-core';
import { groupBy, sortBy, uniq } from 'lodash';
import { counted } from './printable';

/** What a command found. Paths start at `top`. */
export interface Report {
  /** The top of the Git working tree, or else the folder that was judged. */
  top: string;
  /** What was judged, such as `2 clusters`. */
  subject: string;
  findings: Finding[];
  /** The commit that a change was judged against. */
  base?: string;
  clusters?: { name: string; changes?: ListedChange[] }[];
}

/** What a cluster will get. It names the object and holds none of its content. */
export interface ListedChange {
  type: string;
  object: string;
}

/** One finding, for all the clusters that have it. */
export interface Merged extends Finding {
  clusters: string[];
}

/** Errors first, since GitHub shows only the first annotations of a step. */
export function merged(findings: Finding[]): Merged[] {
  const alike = groupBy(findings, ({ code, severity, message, place }) =>
    JSON.stringify([
      code,
      severity,
      message,
      place.path,
      place.line,
      place.object,
    ]),
  );
  return sortBy(
    Object.values(alike).map(group => ({
      ...group[0],
      clusters: uniq(group.flatMap(({ place }) => place.cluster ?? [])),
    })),
    bySeverity,
    ({ place }) => place.path,
    ({ place }) => place.line,
  );
}

/** Such as `dev, prod and 3 more`. */
export function someOf(names: string[], most = 5): string {
  const rest = names.length - most;
  return (
    names.slice(0, most).join(', ') + (rest > 0 ? ` and ${rest} more` : '')
  );
}

/** The message, the remedy and the clusters, one to a line. */
export function sentencesOf({ message, remedy, clusters }: Merged): string[] {
  return [
    message,
    remedy,
    clusters.length > 0 ? `On ${someOf(clusters)}.` : '',
  ].filter(Boolean);
}

export function summaryOf({ findings, subject }: Report): string {
  const all = merged(findings);
  const counts = SEVERITIES.map(severity => ({
    severity,
    count: all.filter(each => each.severity === severity).length,
  }))
    .filter(({ severity, count }) => count > 0 || severity === 'error')
    .map(({ severity, count }) => counted(count, severity));
  return `${counts.join(', ')} in ${subject}.`;
}
