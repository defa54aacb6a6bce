import {
  GitEntry,
  GitTree,
} from '@operator-onboarding/backstage-plugin-operators-node';
import { sortedIndex } from 'lodash';
import { forEachPaced, mapConcurrently } from './concurrency';
import { checkFileCount } from './errors';

/** A folder of up to this many files is listed whole, which saves a round trip for each level. */
const SMALL_FOLDER = 1000;
/** Past this many changed subfolders, one long listing costs less quota than theirs. */
const MOST_SUBFOLDERS = 8;

/** A row of a tree listing. Its path starts below the folder that was listed. */
export interface ListedEntry {
  path: string;
  type: string;
  sha: string;
  mode: string;
}

/** Lists a folder, or a commit's root, by its hash or by the prefix of its paths. */
export interface TreeLister {
  children(sha: string, prefix: string): Promise<ListedEntry[]>;
  /** Gives nothing where the listing is too long for the host. */
  descendants(sha: string, prefix: string): Promise<ListedEntry[] | undefined>;
}

/** Finds the paths that start with a folder's prefix, which ends in a slash. */
function byPrefix(paths: Iterable<string> = []) {
  const sorted = [...paths].sort();
  // In ASCII, `0` follows the slash.
  return (prefix: string) =>
    prefix
      ? sorted.slice(
          sortedIndex(sorted, prefix),
          sortedIndex(sorted, `${prefix.slice(0, -1)}0`),
        )
      : sorted;
}

/**
 * Lists a commit, and takes from `known` each folder whose hash is the same.
 * Unlike a host's comparison, that needs no shared history and is never cut
 * short, so a force-push or a rename is no special case.
 */
export async function walkTree(
  url: string,
  lister: TreeLister,
  commit: string,
  known?: GitTree,
): Promise<Omit<GitTree, 'sha'>> {
  const entries = new Map<string, GitEntry>();
  const folders = new Map<string, string>();
  const knownFiles = byPrefix(known?.entries.keys());
  const knownFolders = byPrefix(known?.folders.keys());

  async function add(prefix: string, rows: ListedEntry[]) {
    await forEachPaced(rows, ({ path, type, sha, mode }) =>
      type === 'tree'
        ? folders.set(prefix + path, sha)
        : entries.set(prefix + path, { sha, mode }),
    );
    checkFileCount(url, entries.size);
  }

  async function keep(prefixes: string[]) {
    await forEachPaced(prefixes.flatMap(knownFiles), path =>
      entries.set(path, known!.entries.get(path)!),
    );
    await forEachPaced(prefixes.flatMap(knownFolders), path =>
      folders.set(path, known!.folders.get(path)!),
    );
  }

  async function visit(prefix: string, sha: string): Promise<unknown> {
    const isSmall = knownFiles(prefix).length <= SMALL_FOLDER;
    const small = isSmall && (await lister.descendants(sha, prefix));
    if (small) {
      return add(prefix, small);
    }
    const children = await lister.children(sha, prefix);
    const subfolders = children.filter(({ type }) => type === 'tree');
    const isKnown = (row: ListedEntry) =>
      known?.folders.get(prefix + row.path) === row.sha;
    const changed = subfolders.filter(row => !isKnown(row));
    const whole =
      !isSmall &&
      changed.length > MOST_SUBFOLDERS &&
      (await lister.descendants(sha, prefix));
    if (whole) {
      return add(prefix, whole);
    }
    await add(prefix, children);
    await keep(subfolders.filter(isKnown).map(row => `${prefix}${row.path}/`));
    return mapConcurrently(changed, row =>
      visit(`${prefix}${row.path}/`, row.sha),
    );
  }

  await visit('', commit);
  checkFileCount(url, entries.size);
  return { entries, folders };
}
