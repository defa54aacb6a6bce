import { FileDiff } from '@operator-onboarding/backstage-plugin-operators-common';
import { FileChange } from '@operator-onboarding/backstage-plugin-operators-core';
import { structuredPatch } from 'diff';
import { TaskContext } from '../TaskContext';

function kindOf({ before, after }: FileChange): FileDiff['change'] {
  if (before === undefined) {
    return 'added';
  }
  return after === undefined ? 'deleted' : 'modified';
}

function diffOf(change: FileChange): FileDiff {
  const { path, before = '', after = '' } = change;
  const { hunks } = structuredPatch(path, path, before, after, '', '', {
    context: 3,
  });
  return {
    path,
    change: kindOf(change),
    hunks: hunks.map(({ oldStart, newStart, lines }) => ({
      oldStart,
      newStart,
      lines,
    })),
  };
}

/** The changed hunks of each file. The rest of a file never leaves the backend. */
export function diffs(
  _context: TaskContext,
  changes: FileChange[],
): FileDiff[] {
  return changes.map(diffOf);
}
