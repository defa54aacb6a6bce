import { Finding } from '@operator-onboarding/backstage-plugin-operators-common';
import {
  ancestorsOf,
  error,
  FileChange,
} from '@operator-onboarding/backstage-plugin-operators-core';
import { GitTree } from '@operator-onboarding/backstage-plugin-operators-node';
import { blobSha, isRegularFile } from '../git/entries';

type Obstacle = [problem: string, remedy: string];

function obstacleInPath(path: string): Obstacle | undefined {
  return path.split('/').some(part => /^(|\.\.?|\.git)$/i.test(part))
    ? ['is not a path inside the repository', 'Correct the layout.']
    : undefined;
}

function misreading(before?: string): Obstacle | undefined {
  return before?.includes('\uFFFD')
    ? ['is not UTF-8 text', 'Save it as UTF-8, and run this again.']
    : undefined;
}

function obstacleInTree(
  { path, before }: FileChange,
  { entries, folders }: GitTree,
): Obstacle | undefined {
  const blocker = ancestorsOf(path).find(folder => entries.has(folder));
  if (blocker) {
    return [
      `lies below \`${blocker}\`, which is a file, a symbolic link or a submodule`,
      'Make that a real folder, or set a layout that uses another.',
    ];
  }
  const entry = entries.get(path);
  if (entry && !isRegularFile(entry)) {
    return [
      'is a symbolic link or a submodule',
      'Replace it with a real file, or make this change by hand.',
    ];
  }
  if (before === undefined) {
    return entry || folders.has(path)
      ? ['already exists', 'Choose another name.']
      : undefined;
  }
  if (entry?.sha === blobSha(before)) {
    return undefined;
  }
  return (
    misreading(before) ?? [
      'is not committed as it was read',
      'Make this change by hand.',
    ]
  );
}

/** Confirms each path that a plan creates, edits or deletes: against the commit's tree, where the host lists it. */
export function checkPaths(changes: FileChange[], tree?: GitTree): Finding[] {
  return changes.flatMap(change => {
    const { path, before } = change;
    const [problem, remedy] =
      obstacleInPath(path) ??
      (tree ? obstacleInTree(change, tree) : misreading(before)) ??
      [];
    return remedy
      ? error('path-not-writable', `\`${path}\` ${problem}.`, remedy, { path })
      : [];
  });
}
