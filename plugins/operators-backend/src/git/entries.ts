import {
  GitEntry,
  GitTree,
} from '@operator-onboarding/backstage-plugin-operators-node';
import { createHash } from 'node:crypto';
import { TreeEdits } from './types';

/** The name that Git gives to a file with this content. */
export function blobSha(text: string): string {
  return createHash('sha1')
    .update(`blob ${Buffer.byteLength(text)}\0`)
    .update(text)
    .digest('hex');
}

/** A file with this content, which keeps the mode of the one that it replaces. */
export function fileEntry(text: string, replaced?: GitEntry): GitEntry {
  return { sha: blobSha(text), mode: replaced?.mode ?? '100644', text };
}

export function isRegularFile(entry: GitEntry): boolean {
  return entry.mode.startsWith('100');
}

export function isSubmodule(entry: GitEntry): boolean {
  return entry.mode === '160000';
}

export function sameEntry(a?: GitEntry, b?: GitEntry): boolean {
  return a?.sha === b?.sha && a?.mode === b?.mode;
}

export function changedPaths(from: GitTree, to: GitTree): string[] {
  return [...new Set([...from.entries.keys(), ...to.entries.keys()])].filter(
    path => !sameEntry(from.entries.get(path), to.entries.get(path)),
  );
}

/** Whether a tree is exactly the base with these edits. */
export function holds(tree: GitTree, base: GitTree, edits: TreeEdits): boolean {
  return (
    changedPaths(base, tree).every(path => edits.has(path)) &&
    [...edits].every(([path, entry]) =>
      sameEntry(entry, tree.entries.get(path)),
    )
  );
}
