import {
  GitComparison,
  GitEntry,
} from '@operator-onboarding/backstage-plugin-operators-node';
import { structuredPatch } from 'diff';
import { unescape } from 'node:querystring';
import { blobSha } from '../git/entries';
import { oneLine } from './markdown';

/**
 * A fingerprint of our change to each file. It lives in the commit's message,
 * so it is written with the change, and survives a rebase.
 */
export type CommitRecord = ReadonlyMap<string, string>;

export type ReadText = (entry: GitEntry) => Promise<string>;

const LENGTH = 12;

export function fingerprintOfNewFile(entry: GitEntry): string {
  return entry.sha.slice(0, LENGTH);
}

/** An edit's fingerprint covers only its lines and their neighbours, so it holds when the base is merged in. */
export async function fingerprint(
  from: GitEntry | undefined,
  to: GitEntry | undefined,
  read: ReadText,
): Promise<string> {
  if (!to) {
    return 'deleted';
  }
  if (!from) {
    return fingerprintOfNewFile(to);
  }
  const [before, after] = await Promise.all([read(from), read(to)]);
  const { hunks } = structuredPatch('', '', before, after, '', '', {
    context: 1,
  });
  return blobSha(hunks.flatMap(hunk => hunk.lines).join('\n')).slice(0, LENGTH);
}

export function commitMessage(
  subject: string,
  origin: {
    branch: string;
    requester: string;
    request?: { digest: string };
    /** Only for the commit that starts the branch. */
    startsFrom?: string;
  },
  record: CommitRecord,
): string {
  return [
    subject,
    '',
    `Requested-by: ${oneLine(origin.requester)}`,
    `Operators-Branch: ${origin.branch}`,
    ...(origin.startsFrom ? [`Operators-Base: ${origin.startsFrom}`] : []),
    ...(origin.request ? [`Operators-Request: ${origin.request.digest}`] : []),
    ...[...record].map(
      ([path, print]) => `Operators-File: ${print} ${encodeURI(path)}`,
    ),
  ].join('\n');
}

export function isOurMessage(message: string, branch: string): boolean {
  return message.split(/\r?\n/).includes(`Operators-Branch: ${branch}`);
}

/**
 * The commit with which we started a branch. Once a force-push has taken an
 * earlier request of that branch from the base, it is not our oldest.
 */
export function firstCommit(commits: GitComparison['commits'], branch: string) {
  const ours = commits.filter(({ message }) => isOurMessage(message, branch));
  return (
    ours.find(({ message }) => /^Operators-Base: /m.test(message)) ??
    ours.at(-1)
  );
}

/** What our latest commit on a branch says of its files, and the digest of its requests. */
export function readTrailers(
  { commits }: GitComparison,
  branch: string,
): { record: CommitRecord; request?: string } {
  const { message = '' } =
    commits.find(commit => isOurMessage(commit.message, branch)) ?? {};
  const files = [...message.matchAll(/^Operators-File: (\w+) (\S+)/gm)];
  return {
    record: new Map(files.map(([, print, path]) => [unescape(path), print])),
    request: message.match(/^Operators-Request: (\w+)/m)?.[1],
  };
}
