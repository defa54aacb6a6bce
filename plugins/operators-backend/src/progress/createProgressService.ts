import { NotFoundError, toError } from '@backstage/errors';
import {
  ClusterTokens,
  parseObjectRef,
  PullRequestProgress,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { Subject } from '@operator-onboarding/backstage-plugin-operators-core';
import {
  CallOptions,
  PullRequest,
} from '@operator-onboarding/backstage-plugin-operators-node';
import { compact, noop, sortBy, uniq } from 'lodash';
import { Viewer } from '../choices/Viewer';
import { FleetCluster } from '../fleet/Fleet';
import { stalenessOf } from '../fleet/staleness';
import { HealthContext } from '../health/HealthContext';
import { describeFailures } from '../permissions/describeFailures';
import { ServiceContext } from '../ServiceContext';
import { FollowedPullRequests } from './FollowedPullRequests';
import { declaredOn, subjectsOn } from './subjectsOn';

export type ProgressService = (
  request: {
    repository: string;
    number: number;
    clusterTokens?: ClusterTokens;
  },
  options: CallOptions,
) => Promise<PullRequestProgress>;

function stateOf(pull: PullRequest): PullRequestProgress['state'] {
  if (pull.open) {
    return pull.draft ? 'draft' : 'open';
  }
  if (pull.merged === undefined) {
    return 'ended';
  }
  return pull.merged ? 'merged' : 'closed';
}

/** An app that only lends its folder is named by an entity reference, and is not followed. */
const isFollowed = ({ type, name }: Subject) =>
  type === 'operator' || parseObjectRef(name) !== undefined;

/** The marker names no owner, so what Git does not hold is judged by its place alone. */
function maySee(
  viewer: Viewer,
  cluster: FleetCluster | undefined,
  subject: Subject,
): boolean {
  const declared = cluster && declaredOn(cluster, subject);
  return declared
    ? viewer.mayManage(subject.cluster, declared)
    : viewer.access.mightAllow(subject.type, subject);
}

/** Why a cluster's health would say nothing of a merge. */
function doubtOf(cluster: FleetCluster): string | undefined {
  if (cluster.isPinned) {
    return `${cluster.name} follows a tag, a commit or an artifact, so it gets this change only once that moves.`;
  }
  if (cluster.hasHidden) {
    return `Some files of ${cluster.name} do not build, so Git's word on it is incomplete.`;
  }
  return stalenessOf([cluster]).problems[0];
}

/** Follows our pull requests from open to healthy, for those who may manage what they change. */
export function createProgressService(
  context: ServiceContext,
  { access, chains, settings: { refreshSeconds } }: HealthContext,
): ProgressService {
  const { fleet, git } = context;
  const pulls = new FollowedPullRequests(context);
  return async ({ repository, number, clusterTokens }, { credentials }) => {
    const viewer = await Viewer.of(context, { credentials });
    const settings = fleet.repositories.find(({ url }) => url === repository);
    const pull =
      settings && git.isWritable(settings)
        ? await pulls.find(settings, number)
        : undefined;
    // A workload matters more to its requester than the operator that came with it.
    const all = sortBy(
      pull?.subjects.filter(isFollowed),
      ({ type }) => type === 'operator',
    );
    const { clusters, failures } = await fleet.clusters({
      about: uniq(all.map(({ cluster }) => cluster)),
      keepHidden: true,
    });
    const clusterNamed = (name: string) =>
      clusters.find(cluster => cluster.name === name);
    const seen = all.filter(subject =>
      maySee(viewer, clusterNamed(subject.cluster), subject),
    );
    // One answer for all, so that it tells nobody which repositories and numbers exist.
    if (!pull || seen.length === 0) {
      throw new NotFoundError(
        `There is no pull request #${number} that changes something which you may manage.`,
      );
    }
    const state = stateOf(pull);
    const denial = await access.requireClusters(credentials).then(
      () => undefined,
      cause => toError(cause).message,
    );
    const names = uniq(seen.map(({ cluster }) => cluster));
    const lost = names.filter(name => !clusterNamed(name));
    const wanted = compact(names.map(clusterNamed));
    const readRows = () =>
      Promise.all(
        wanted.map(cluster =>
          subjectsOn(
            cluster,
            seen.filter(subject => subject.cluster === cluster.name),
            denial || doubtOf(cluster) ? {} : { chains, clusterTokens },
          ),
        ),
      );
    if (state !== 'merged') {
      // The rows are read and dropped: to tell later that the merge has arrived, health must have seen the commit before it.
      if (pull.open) {
        readRows().catch(noop);
      }
      const { problems } = stalenessOf([pull]);
      return { state, subjects: [], problems, refreshSeconds };
    }
    const rows = await readRows();
    const linked = await access.readable(
      rows.flat().filter(({ entityRef }) => entityRef),
      ({ entityRef }) => entityRef!,
      credentials,
    );
    return {
      state,
      subjects: rows
        .flat()
        .map(row =>
          linked.includes(row) ? row : { ...row, entityRef: undefined },
        ),
      problems: compact([
        denial,
        ...wanted.map(doubtOf),
        ...lost.map(name => `No repository that was read deploys to ${name}.`),
        ...(lost.length > 0 ? describeFailures(failures, viewer.access) : []),
      ]),
      refreshSeconds,
    };
  };
}
