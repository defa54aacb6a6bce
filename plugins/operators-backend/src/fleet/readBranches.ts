import { isErrorWithName } from '@backstage/errors';
import {
  Branches,
  RepositorySettings,
  Snapshot,
} from '@operator-onboarding/backstage-plugin-operators-core';
import { groupBy, uniq } from 'lodash';
import { GitRepositories } from '../git/GitRepositories';
import { RepositoryModel } from '../model/RepositoryModel';

/** One branch of a repository, at its head. */
export interface BranchHead {
  branch: string;
  repository: RepositoryModel;
}

/** The configured branch, and for each cluster the branch that it is modelled from. */
export interface BranchHeads extends BranchHead {
  clusters: Map<string, BranchHead>;
}

interface BranchReaders {
  git: Pick<GitRepositories, 'head' | 'snapshot'>;
  model(
    settings: RepositorySettings,
    snapshot: Snapshot,
    branches: Branches,
  ): Promise<RepositoryModel>;
}

async function readConfigured(
  settings: RepositorySettings,
  { git, model }: BranchReaders,
): Promise<BranchHead> {
  const { branch, commit } = await git.head(settings, {});
  const snapshot = await git.snapshot(settings, commit, {});
  // A host that only the URL reader knows does not name its default branch.
  const read = branch === 'HEAD' ? undefined : branch;
  const repository = await model(settings, snapshot, { read });
  if (!settings.branch || !repository.followsHead) {
    return { branch, repository };
  }
  const head = await git.head({ ...settings, branch: undefined }, {});
  const branches = { read, default: head.branch };
  return [branch, 'HEAD'].includes(head.branch)
    ? { branch, repository }
    : { branch, repository: await model(settings, snapshot, branches) };
}

/** Absent where the repository has no such branch, as for the name of a tag. */
async function readOther(
  settings: RepositorySettings,
  branches: Branches,
  { git, model }: BranchReaders,
): Promise<BranchHead | undefined> {
  const head = await git.head(settings, {}).catch(cause => {
    if (!isErrorWithName(cause, 'NotFoundError')) {
      throw cause;
    }
  });
  if (!head) {
    return undefined;
  }
  const snapshot = await git.snapshot(settings, head.commit, {});
  const repository = await model(settings, snapshot, branches);
  return { branch: head.branch, repository };
}

/**
 * Reads a repository's configured branch, and each other branch that one of its
 * clusters follows. A cluster that is not on its branch keeps the first
 * reading, in which plans for it are refused.
 */
export async function readBranches(
  settings: RepositorySettings,
  readers: BranchReaders,
): Promise<BranchHeads> {
  const base = await readConfigured(settings, readers);
  const { clusterNames, branches } = base.repository;
  const clusters = new Map(clusterNames.map(name => [name, base]));
  const configured = settings.clusters ?? [];
  const names = uniq([...clusterNames, ...configured.map(({ name }) => name)]);
  const head = branches.default ?? base.branch;
  const branchOf = (name: string) => {
    const written = base.repository.otherBranchOf(name);
    return written === 'HEAD' ? head : written;
  };
  const followers = groupBy(names.filter(branchOf), branchOf);
  for (const [branch, own] of Object.entries(followers)) {
    const other = await readOther(
      {
        ...settings,
        branch,
        clusters: configured.filter(({ name }) => own.includes(name)),
      },
      { read: branch, default: head },
      readers,
    );
    own
      .filter(name => other?.repository.clusterNames.includes(name))
      .forEach(name => clusters.set(name, other!));
  }
  return { ...base, clusters };
}
