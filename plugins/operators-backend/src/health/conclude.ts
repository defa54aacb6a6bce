import {
  Chain,
  EntityHealth,
  stringifyObjectRef,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { uniqBy, upperFirst } from 'lodash';

const allOf = (count: number) => (count === 2 ? 'both' : `all ${count}`);

type Conclusion = Pick<EntityHealth, 'verdict' | 'headline' | 'empty'>;

/** An entity's verdict and headline, from its chains with the worst first. */
export function conclude(chains: Chain[], tied: boolean): Conclusion {
  if (chains.length === 0) {
    return tied
      ? {
          verdict: 'unknown',
          headline: 'This entity has no workload that a cluster shows.',
          empty: 'nothing-found',
        }
      : {
          verdict: 'unknown',
          headline: 'Nothing ties this entity to a cluster.',
          empty: 'no-annotation',
        };
  }
  const [{ diagnosis, cluster, subject }] = chains;
  const { verdict, headline } = diagnosis;
  const clusters = uniqBy(chains, 'cluster').length;
  // One subject may be described in two ways, as where only one cluster gets it from Git.
  const subjects = uniqBy(chains, ({ subject: { ref, name } }) =>
    ref ? stringifyObjectRef(ref) : name,
  ).length;
  if (verdict !== 'healthy' || chains.length === 1) {
    return {
      verdict,
      headline:
        clusters > 1
          ? `On ${cluster}, ${headline.replace(/^(The|Changes) /, word => word.toLowerCase())}`
          : headline,
    };
  }
  return {
    verdict,
    headline:
      subjects > 1
        ? `${upperFirst(allOf(subjects))} workloads are healthy.`
        : `${subject.name} is healthy on ${allOf(clusters)} clusters.`,
  };
}

/** Only Git tells where to look for an operator, so a cluster without it has no chain, and must not pass for healthy. */
export function withUnread(
  conclusion: Conclusion,
  operator: string | undefined,
  unread: string[],
): Conclusion {
  const { verdict, empty } = conclusion;
  return unread.length > 0 && (empty || verdict === 'healthy')
    ? {
        ...conclusion,
        verdict: 'unknown',
        headline: `The health of ${operator} on ${new Intl.ListFormat('en').format(unread)} is unknown, because Git could not be read.`,
      }
    : conclusion;
}
