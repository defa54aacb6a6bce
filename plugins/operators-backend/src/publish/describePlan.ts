import {
  Finding,
  RolloutStep,
} from '@operator-onboarding/backstage-plugin-operators-common';
import {
  FileChange,
  Plan,
} from '@operator-onboarding/backstage-plugin-operators-core';
import { groupBy, sortBy } from 'lodash';
import {
  packSubjects,
  readMarker,
  withoutMarker,
  writeMarker,
} from '../git/marker';
import { PullRequestText } from '../git/types';
import { encryptorOf } from '../secrets/secretFile';
import { digestOf } from './digestOf';
import { code, codeBlock, oneLine, prose } from './markdown';
import { fitted, LONGEST_BODY, renderSections, Section } from './sections';
import { RequestOutline } from './types';

const LONGEST_TITLE = 240;

/** A title is not Markdown, but a mention, an issue's number or `[skip ci]` works in it. */
function titleOf(plan: Plan): string {
  return oneLine(
    plan.title.replace(/[@#![](?=\w)/g, '$&\u200b'),
    LONGEST_TITLE,
  );
}

function fileItem(change: FileChange): string {
  const { path, before, after, encrypt } = change;
  const verb = before === undefined ? 'Add' : 'Edit';
  const suffix = encrypt ? `, ${encryptorOf(change).description}` : '';
  return `- ${after === undefined ? 'Delete' : verb} ${code(path)}${suffix}`;
}

function rolloutItems(rollout: RolloutStep[]): string[] {
  return Object.values(groupBy(rollout, step => step.cluster)).map(steps =>
    [
      `- On ${code(steps[0].cluster)}:`,
      ...steps.map(({ description, unit, after }, index) => {
        const waits = after.length
          ? `, after ${after.map(code).join(', ')}`
          : '';
        return `  ${index + 1}. ${prose(description)} (${code(unit)}${waits})`;
      }),
    ].join('\n'),
  );
}

function findingItem(finding: Finding): string {
  const { cluster } = finding.place;
  const label = finding.severity === 'note' ? 'Note' : 'Warning';
  const where = cluster ? ` on ${code(cluster)}` : '';
  const snippet = finding.snippet
    ? `\n${codeBlock(finding.snippet.trimEnd(), 'yaml').replace(/^/gm, '  ')}`
    : '';
  return `- **${label}**${where}: ${prose(finding.message)} ${prose(finding.remedy)} (${code(finding.code)})${snippet}`;
}

function sectionsOf(plan: Plan): Section[] {
  const findings = sortBy(plan.findings, ({ severity }) => severity === 'note');
  return [
    {
      heading: 'What changes',
      items: plan.summary.map(sentence => `- ${prose(sentence)}`),
    },
    { heading: 'Findings', items: findings.map(findingItem) },
    { heading: 'Rollout order', items: rolloutItems(plan.rollout) },
    { heading: 'Files', items: plan.changes.map(fileItem) },
    {
      heading: 'Verify after the merge',
      items: plan.verify,
      join: (commands: string[]) => codeBlock(commands.join('\n'), 'sh'),
    },
  ].filter(section => section.items.length > 0);
}

/** A host may change line ends, and Gitea marks a draft in its title. */
function digestOfText({ title, body }: PullRequestText): string {
  return digestOf([
    title.replace(/^WIP: /, ''),
    withoutMarker(body).replaceAll('\r\n', '\n').trim(),
  ]);
}

/** Whether nobody has edited the title or the description since we wrote them. */
export function isAsWritten(text: PullRequestText): boolean {
  return readMarker(text.body)?.written === digestOfText(text);
}

function formLinks(urls: string[]): string {
  const label = (index: number) =>
    urls.length > 1 ? `Open filled form ${index + 1}` : 'Open the filled form';
  return urls.map((url, index) => ` [${label(index)}](${url}).`).join('');
}

/** The title and the description of a plan's pull request. */
export function describePlan(
  plan: Plan,
  requester: string,
  outline?: RequestOutline,
): PullRequestText {
  const title = titleOf(plan);
  const sections = sectionsOf(plan);
  const subjects = packSubjects(plan.subjects);
  const text = digestOf([title, sections, subjects, outline]);
  const markerOf = (written: string) =>
    fitted(subjects.length, LONGEST_BODY / 4, shown =>
      writeMarker({
        requester,
        text,
        written,
        request: outline?.digest,
        subjects: subjects.slice(0, shown),
      }),
    );
  const opening = `\n\nRequested by ${code(requester)} in Backstage. Running the same request again updates this pull request.${formLinks(outline?.formUrls ?? [])}\n\n`;
  // All digests are of one length, so any of them measures the marker.
  const room = LONGEST_BODY - Buffer.byteLength(markerOf(text) + opening);
  const body = (opening + renderSections(sections, room)).trimEnd();
  // The marker comes first, so that no text can pass for it.
  return { title, body: markerOf(digestOfText({ title, body })) + body };
}
