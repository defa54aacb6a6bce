import { ObjectRef } from '@operator-onboarding/backstage-plugin-operators-common';
import { Refusal } from '../../base/findings';
import { Repository } from '../../repository/types';
import { ClusterDraft } from '../ClusterDraft';
import {
  changedPaths,
  movedClusters,
  notAsked,
  otherReaders,
} from '../otherClusters';
import { Checkpoint } from '../PlanDraft';
import { strayOverlays } from '../strayOverlays';

/** What an edit may change. An edit with no scope reaches whoever shares its file. */
export interface EditScope {
  clusters: string[];
  /** The objects that may change with the one that is edited. */
  objects: ObjectRef[];
}

/** One way to make an edit. It throws a `Refusal` where that way does not work. */
export type Attempt = () => void;

/** Runs an attempt. If it is refused, the draft is left as it was. */
export function refusalOf(
  draft: ClusterDraft,
  attempt: Attempt,
): Refusal | undefined {
  const start = draft.plan.checkpoint();
  try {
    attempt();
    return undefined;
  } catch (cause) {
    if (!(cause instanceof Refusal)) {
      throw cause;
    }
    draft.plan.restore(start);
    return cause;
  }
}

function editsOnlyOwnFiles(
  draft: ClusterDraft,
  before: Repository,
  { clusters }: EditScope,
): boolean {
  const paths = changedPaths(before, draft.repository);
  return (
    paths.every(path => otherReaders(draft, path, clusters).length === 0) &&
    // Several clusters that are named together mean the base that they share.
    (clusters.length > 1 || strayOverlays(draft, paths).length === 0)
  );
}

/** Keeps an attempt if it works and edits only files of the scope's clusters, and says whether it did. */
export function keptIfOwn(
  draft: ClusterDraft,
  attempt: Attempt,
  scope?: EditScope,
): boolean {
  const start = draft.plan.checkpoint();
  const kept =
    !refusalOf(draft, attempt) &&
    (!scope || editsOnlyOwnFiles(draft, start.repository, scope));
  if (!kept) {
    draft.plan.restore(start);
  }
  return kept;
}

/**
 * Keeps the first attempt that edits only files of the scope's clusters.
 * Failing that, it keeps the first that changes nothing on the others.
 */
export function firstThatFits(
  draft: ClusterDraft,
  attempts: Attempt[],
  scope?: EditScope,
): void {
  const start = draft.plan.checkpoint();
  const refusals: Refusal[] = [];
  const shared: Checkpoint[] = [];
  for (const attempt of attempts) {
    const refusal = refusalOf(draft, attempt);
    if (refusal) {
      refusals.push(refusal);
    } else if (!scope || editsOnlyOwnFiles(draft, start.repository, scope)) {
      return;
    } else {
      shared.push(draft.plan.checkpoint());
      draft.plan.restore(start);
    }
  }
  const moved = ({ repository }: Checkpoint) =>
    movedClusters(start.repository, repository, scope!.clusters);
  const harmless = shared.find(state => moved(state).length === 0);
  if (harmless) {
    draft.plan.restore(harmless);
    return;
  }
  if (shared.length === 0) {
    throw refusals[0];
  }
  const [path] = changedPaths(start.repository, shared[0].repository);
  throw notAsked(draft, moved(shared[0]), path);
}
