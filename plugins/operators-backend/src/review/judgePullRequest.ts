import { quotedList } from '@operator-onboarding/backstage-plugin-operators-core';
import { MAX_AGE_MS } from '@operator-onboarding/backstage-plugin-operators-io';
import { uniq } from 'lodash';
import { runCustomChecks } from '../changes/runCustomChecks';
import { RepositoryModel } from '../model/RepositoryModel';
import { ServiceContext } from '../ServiceContext';
import { ProposedFile, Review } from './types';
import { hideValues, secretValues } from './withoutSecrets';

/** The branch that a pull request goes to. */
export interface Base {
  repository: RepositoryModel;
  /** The clusters that follow another branch. */
  passedOver: string[];
}

/** Judges a pull request's files in a worker thread, with live facts, and then by the custom checks. */
export async function judgePullRequest(
  context: ServiceContext,
  { repository, passedOver }: Base,
  files: ProposedFile[],
): Promise<Review> {
  const { checks } = context.extensions;
  const { url } = repository.settings;
  const input = { files, passedOver, withObjects: checks.length > 0 };
  const { objects, unread, ...review } = await context.facts.run({
    maxAgeMs: MAX_AGE_MS.form,
    topic: `review ${url}`,
    async run(known) {
      const { result, asked } = await repository.runWithFacts(
        'review',
        input,
        known,
      );
      // The first argument of a question to a cluster is its name.
      const subjects = [...asked]
        .filter(([key]) => !known.get(key)?.proven)
        .map(([, { args }]) => String(args[0]));
      const names = result.clusters.map(({ name }) => name);
      const found = uniq(subjects).filter(name => names.includes(name));
      return { asked, result: { ...result, unread: found.sort() } };
    },
  });
  if (unread.length > 0) {
    review.caveats.push(
      `Not all that the checks need could be read from ${quotedList(unread)}, so some were left out.`,
    );
  }
  const custom = await runCustomChecks(checks, { repository: url, objects });
  const secrets = secretValues(objects);
  review.findings.push(...custom.map(each => hideValues(each, secrets)));
  return review;
}
