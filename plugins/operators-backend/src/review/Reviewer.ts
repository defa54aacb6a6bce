import { ServiceUnavailableError, toError } from '@backstage/errors';
import { PullRequest } from '@operator-onboarding/backstage-plugin-operators-node';
import { sortBy } from 'lodash';
import { BranchHeads } from '../fleet/readBranches';
import { isLasting } from '../git/errors';
import { digestOf } from '../publish/digestOf';
import { ServiceContext } from '../ServiceContext';
import { describeReview } from './describeReview';
import { Base, judgePullRequest } from './judgePullRequest';
import { keepOneComment } from './keepOneComment';
import { LastReview, LastReviews } from './LastReviews';
import { ProposedFiles } from './ProposedFiles';
import { Outcome } from './types';

const STATUS = 'operator-onboarding';

/** Clusters change too, so a pull request that lies still is judged again this often. */
const AGAIN_AFTER_MS = 15 * 60_000;

/** The model of a pull request's base, or nothing where no cluster is read from that branch. */
function baseOf(heads: BranchHeads[], branch: string): Base | undefined {
  for (const head of heads) {
    const found = [head, ...head.clusters.values()].find(
      each => each.branch === branch,
    );
    if (found) {
      const passedOver = [...head.clusters]
        .filter(([, each]) => each.branch !== branch)
        .map(([name]) => name);
      return { repository: found.repository, passedOver };
    }
  }
  return undefined;
}

/** Gives each open pull request a comment and a status, and asks the host only about those that moved. */
export class Reviewer {
  readonly #context: ServiceContext;
  readonly #store: LastReviews;
  readonly #files: ProposedFiles;

  constructor(context: ServiceContext, store: LastReviews) {
    this.#context = context;
    this.#store = store;
    this.#files = new ProposedFiles(context.git);
  }

  async reviewRepository(url: string, signal?: AbortSignal): Promise<void> {
    const { git, logger } = this.#context;
    const open = await git.openPullRequests({ url });
    const numbers = open.map(pull => pull.number);
    await this.#store.keepOnly(url, numbers);
    if (open.length === 0) {
      return;
    }
    const [heads, last] = await Promise.all([
      this.#headsOf(url),
      this.#store.of(url),
    ]);
    // A new pull request does not wait while the old ones follow their base.
    for (const pull of sortBy(open, each => last.has(each.number))) {
      signal?.throwIfAborted();
      await this.#review(url, pull, heads, last.get(pull.number)).catch(cause =>
        logger.warn(`${pull.url} was not reviewed`, toError(cause)),
      );
    }
  }

  /** Config may list several branches of one repository. */
  #headsOf(url: string): Promise<BranchHeads[]> {
    const { fleet } = this.#context;
    const entries = fleet.repositories.filter(each => each.url === url);
    return Promise.all(
      entries.map(async settings => {
        const head = await fleet.head(settings, true);
        if (!head.repository) {
          throw new ServiceUnavailableError(head.problem);
        }
        return head;
      }),
    );
  }

  async #review(
    url: string,
    pull: PullRequest,
    heads: BranchHeads[],
    last?: LastReview,
  ): Promise<void> {
    const base = baseOf(heads, pull.base);
    const baseCommit = base?.repository.snapshot.commit;
    const judged = digestOf([pull.commit, pull.base, baseCommit]);
    if (last?.judged === judged && Date.now() - last.at < AGAIN_AFTER_MS) {
      return;
    }
    const report = describeReview(pull, await this.#judge(pull, base));
    const delivered = digestOf([pull.commit, report]);
    const save = (digests: Omit<LastReview, 'at'>) =>
      this.#store.save(url, pull.number, { ...digests, at: Date.now() });
    if (delivered !== last?.delivered) {
      const reviews = this.#context.git.writableHost({ url }).reviews!;
      const { comment, ...status } = report;
      // A status belongs to a commit, which pull requests to two branches can share.
      const name =
        pull.base === heads[0].branch ? STATUS : `${STATUS}/${pull.base}`;
      const failure = (
        await Promise.allSettled([
          keepOneComment(reviews, pull, comment),
          reviews.setStatus(pull, { ...status, name }),
        ])
      ).find(result => result.status === 'rejected');
      if (failure) {
        // The host may have taken one of the two. A refusal would come again, so the next rounds pass over it.
        const isRefused = isLasting(failure.reason);
        await save({ judged: isRefused ? judged : '', delivered: '' });
        throw failure.reason;
      }
    }
    await save({ judged, delivered });
  }

  async #judge(pull: PullRequest, base?: Base): Promise<Outcome> {
    if (!base) {
      return { skipped: `No cluster follows \`${pull.base}\`.` };
    }
    try {
      const files = await this.#files.of(pull, base.repository);
      return await judgePullRequest(this.#context, base, files);
    } catch (cause) {
      const error = toError(cause);
      const isFromHost = 'hostStatus' in error;
      // The host is asked again in the next round, unless it refuses the request itself.
      if (isFromHost && error.name !== 'InputError') {
        throw error;
      }
      // Only our own refusals are known to quote no file.
      if (!isFromHost && ['InputError', 'ConflictError'].includes(error.name)) {
        return { failed: error.message };
      }
      this.#context.logger.warn(`${pull.url} could not be judged`, error);
      return { failed: "The checks failed on it. The portal's log says why." };
    }
  }
}
