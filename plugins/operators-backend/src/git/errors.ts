import {
  ConflictError,
  InputError,
  NotAllowedError,
  NotFoundError,
  ServiceUnavailableError,
  toError,
} from '@backstage/errors';
import { LIMITS } from '@operator-onboarding/backstage-plugin-operators-core';
import { StaleError } from '@operator-onboarding/backstage-plugin-operators-node';

const CHECK_RIGHTS =
  'Check that the token is valid, and may read and write contents and pull requests in this repository.';

/** An error that holds nothing of the request, whose headers carry the token. */
export function hostError(status: number, message: string): Error {
  const described = () => {
    if (status === 401 || status === 403) {
      return new NotAllowedError(`${message} ${CHECK_RIGHTS}`);
    }
    if (status === 404) {
      return new NotFoundError(
        `${message} Check the repository's URL. ${CHECK_RIGHTS}`,
      );
    }
    return status === 408 || status === 429 || status >= 500
      ? new ServiceUnavailableError(`${message} Try again later.`)
      : new InputError(message);
  };
  return Object.assign(described(), { hostStatus: status });
}

export function hasStatus(error: unknown, ...statuses: number[]): boolean {
  return statuses.includes((error as { hostStatus: number }).hostStatus);
}

/** For `catch`: these statuses mean that the thing is not there. */
export function absentOn(...statuses: number[]): (error: Error) => undefined {
  return error => {
    if (!hasStatus(error, ...statuses)) {
      throw error;
    }
    return undefined;
  };
}

/**
 * For `catch`: another writer, or our own lost attempt, came first. Hosts
 * answer 400 or 422 both to that and to what can never succeed, so the words decide.
 */
export function staleOn(lostRace: RegExp): (error: Error) => never {
  return error => {
    const isStale =
      hasStatus(error, 404, 409) ||
      (hasStatus(error, 400, 422) && lostRace.test(error.message));
    throw isStale ? new StaleError(error.message) : error;
  };
}

/** Whether the host has answered with a refusal, as opposed to being down. */
export function isLasting(error: unknown): boolean {
  return ['InputError', 'NotAllowedError', 'NotFoundError'].includes(
    toError(error).name,
  );
}

export function unrelatedHistory(commit: string): Error {
  return new ConflictError(
    `Commit ${commit} shares no history with the base branch. Delete its branch, and run this again.`,
  );
}

export function emptyRepository(url: string, bootstrap: string): Error {
  return new InputError(
    `${url} is empty, so no cluster follows it yet. Bootstrap it first: \`flux bootstrap ${bootstrap} --path=clusters/<cluster>\`.`,
  );
}

export function missingBranch(url: string, branch: string): Error {
  return new NotFoundError(
    `${url} has no branch \`${branch}\`. Correct \`branch\` in \`operators.repositories\`, or leave it out to use the default branch.`,
  );
}

export function tooLarge(url: string, excess: string): Error {
  return new InputError(
    `${url} has more than ${excess}, which is the limit. Move what the clusters do not apply to another repository.`,
  );
}

export function tooMuchText(url: string): Error {
  const mebibytes = LIMITS.repositoryBytes / 2 ** 20;
  return tooLarge(url, `${mebibytes} MiB of YAML and JSON`);
}

export function checkFileCount(url: string, count: number): void {
  if (count > LIMITS.repositoryFiles) {
    throw tooLarge(url, `${LIMITS.repositoryFiles} files`);
  }
}
