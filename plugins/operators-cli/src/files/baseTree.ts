import { InputError } from '@backstage/errors';
import { chunk, compact, partition } from 'lodash';
import { Checkout } from './Checkout';
import { askGit, gitRecords } from './git';
import { Tree, withEntries, WorkingTree } from './workingTree';

const DEEPEN =
  'This clone is shallow: run `git fetch --unshallow`, or give `actions/checkout` the option `fetch-depth: 0`.';

/** The commit from which the working tree's history parts from a ref, however far that has moved since. */
export function baseCommit({ root, top }: Checkout, ref: string): string {
  if (!top) {
    throw new InputError(
      `\`--base\` needs \`git\` and a working tree, and ${root} is part of none.`,
    );
  }
  if (ref.includes('..')) {
    throw new InputError(
      `\`--base\` takes one ref, and no range. Try \`--base ${ref.split('..')[0] || 'HEAD'}\`.`,
    );
  }
  const git = (...args: string[]) => askGit(root, args);
  const commitOf = (name: string) =>
    git('rev-parse', '--verify', '--end-of-options', `${name}^{commit}`);
  const isShallow = () =>
    git('rev-parse', '--is-shallow-repository') === 'true';

  // A clone for CI has the remote's branches, and no local ones.
  const base = commitOf(ref) ?? commitOf(`origin/${ref}`);
  if (!base) {
    throw new InputError(
      `This clone has no commit \`${ref}\`. Check the name, or fetch it. ${isShallow() ? DEEPEN : ''}`.trim(),
    );
  }
  // During a merge, the working tree already holds the other side's commits.
  const heads = compact(['HEAD', commitOf('MERGE_HEAD')]);
  const common = git('merge-base', base, ...heads);
  // A shallow clone hides a commit's parents, but the commit still names them.
  const isParent = () =>
    git('cat-file', 'commit', 'HEAD')
      ?.split('\n\n')[0]
      .includes(`\nparent ${base}`);
  if (!common && !isParent()) {
    throw new InputError(
      `\`${ref}\` and HEAD have no commit in common. ${isShallow() ? DEEPEN : ''}`.trim(),
    );
  }
  return common ?? base;
}

/** A commit's files. Only those that differ from the working tree are read from Git. */
export function readBaseTree(
  { root }: Checkout,
  commit: string,
  working: WorkingTree,
): Tree {
  const options = ['-z', '--raw', '--relative', '--ignore-submodules'];
  const records = gitRecords(root, ['diff-index', ...options, commit, '--']);
  const differing = chunk(records, 2).map(([fields, path]) => {
    const [mode, , sha] = fields.slice(1).split(' ');
    return { path, mode, sha };
  });
  const [added, entries] = partition(differing, { mode: '000000' });
  const files = new Map(working.files);
  [...working.untracked, ...added.map(({ path }) => path)].forEach(path =>
    files.delete(path),
  );
  const tree = withEntries({ ...working, files }, root, entries);
  for (const { path } of entries) {
    // With `core.autocrlf`, Git stores other line endings than the disk has.
    const text = working.files.get(path);
    if (text && text.replaceAll('\r\n', '\n') === tree.files.get(path)) {
      tree.files.set(path, text);
    }
  }
  return tree;
}
