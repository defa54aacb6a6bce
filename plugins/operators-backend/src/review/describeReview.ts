import { Finding } from '@operator-onboarding/backstage-plugin-operators-common';
import { bySeverity } from '@operator-onboarding/backstage-plugin-operators-core';
import {
  CommitStatus,
  PullRequest,
} from '@operator-onboarding/backstage-plugin-operators-node';
import { capitalize, compact, countBy, groupBy, sortBy } from 'lodash';
import { code, prose } from '../publish/markdown';
import { LONGEST_BODY, renderSections } from '../publish/sections';
import { FieldChange, ObjectSummary, Outcome, Review } from './types';

/** Our comment starts with it. */
export const REVIEW_MARKER = '<!-- operator-onboarding:review -->';

const MOST_OBJECTS = 40;
const MOST_NAMES = 8;

export interface Report extends Omit<CommitStatus, 'name'> {
  comment: string;
}

function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

function firstOf(items: string[], most: number): string[] {
  const rest = items.length - most;
  return rest > 0 ? [...items.slice(0, most), `and ${rest} more`] : items;
}

const namesOf = (names: string[]) =>
  firstOf(names.map(code), MOST_NAMES).join(', ');

/** A finding, and all the clusters that have it. */
type SharedFinding = Finding & { clusters: string[] };

function shareFindings(findings: Finding[]): SharedFinding[] {
  const groups = groupBy(sortBy(findings, bySeverity), ({ message, place }) =>
    JSON.stringify([message, place.path, place.line]),
  );
  return Object.values(groups).map(group => ({
    ...group[0],
    clusters: compact(group.map(({ place }) => place.cluster)),
  }));
}

function findingItem(finding: SharedFinding): string {
  const { severity, message, remedy, place, clusters } = finding;
  const on = clusters.length > 0 ? ` on ${namesOf(clusters)}` : '';
  const file = compact([place.path, place.line]).join(':');
  const at = place.path ? `, at ${code(file)}` : '';
  return `- **${capitalize(severity)}**${on}${at}: ${prose(message)} ${prose(remedy)} (${code(finding.code)})`;
}

function fieldOf({ field, values }: FieldChange): string {
  return code(field) + (values ? ` from ${values.map(code).join(' to ')}` : '');
}

function objectLine({ verb, object, fields }: ObjectSummary): string {
  const what = firstOf(fields.map(fieldOf), MOST_NAMES).join(', ');
  return `${verb} ${code(object)}${what && `: ${what}`}`;
}

/** Clusters that get the same share an item. Removals come first, so that none is cut. */
function clusterItems(clusters: Review['clusters']): string[] {
  const groups = groupBy(clusters, ({ objects }) => JSON.stringify(objects));
  return Object.values(groups).map(group => {
    const objects = sortBy(group[0].objects, ({ verb }) => verb !== 'Remove');
    return [
      `- On ${namesOf(group.map(({ name }) => name))}:`,
      ...firstOf(objects.map(objectLine), MOST_OBJECTS),
    ].join('\n  - ');
  });
}

function headlineOf(findings: Finding[], { clusters }: Review): string {
  const { error: errors, warning: warnings } = countBy(findings, 'severity');
  const faults = compact([
    errors ? counted(errors, 'error') : 'No errors',
    warnings && counted(warnings, 'warning'),
  ]);
  const reach =
    clusters.length > 0
      ? ` It changes ${counted(clusters.length, 'cluster')}.`
      : '';
  return `${faults.join(', ')}.${reach}`;
}

/** The comment and the status. Neither names the base's commit, so others' merges do not rewrite them. */
export function describeReview(pull: PullRequest, outcome: Outcome): Report {
  const opening = (headline: string) =>
    `${REVIEW_MARKER}\n\n**${headline}** Operator Onboarding's review of ${code(pull.commit.slice(0, 7))}, for ${code(pull.base)}.\n\n`;
  if (!('findings' in outcome)) {
    const [state, description, reason] =
      'failed' in outcome
        ? (['failure', 'It could not be reviewed.', outcome.failed] as const)
        : (['success', 'Nothing to review.', outcome.skipped] as const);
    return {
      state,
      description,
      comment: opening(description) + prose(reason),
    };
  }
  const findings = shareFindings(outcome.findings);
  const description = headlineOf(findings, outcome);
  const hasError = outcome.findings.some(each => each.severity === 'error');
  const clusters = clusterItems(outcome.clusters);
  const isPartial = hasError || outcome.caveats.length > 0;
  const unchanged = isPartial ? [] : ['No object that Git declares changes.'];
  const sections = [
    { heading: 'Findings', items: findings.map(findingItem) },
    {
      heading: 'What each cluster will get',
      items: clusters.length > 0 ? clusters : unchanged,
    },
    {
      heading: 'Limits of this review',
      items: outcome.caveats.map(caveat => `- ${prose(caveat)}`),
    },
  ].filter(({ items }) => items.length > 0);
  const start = opening(description);
  const room = LONGEST_BODY - Buffer.byteLength(start);
  return {
    state: hasError ? 'failure' : 'success',
    description,
    comment: (start + renderSections(sections, room)).trimEnd(),
  };
}
