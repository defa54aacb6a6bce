import { Flex } from '@backstage/ui';
import {
  HealthSummary,
  Verdict,
  VERDICTS,
  worstVerdict,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { countBy } from 'lodash';
import { Facts } from '../components/Facts';
import { Lead } from '../components/Lead';
import { isBroken } from '../components/looks';
import { StatusLabel } from '../components/StatusLabel';
import { useText } from '../useText';
import { ClusterAnswer } from './useClusterAnswers';

/** The sentence that names what is broken as exactly as it can. */
function brokenKey(all: number, operators: number) {
  if (operators === 0) return 'brokenWorkloads';
  return operators === all ? 'brokenOperators' : 'broken';
}

const verdictsOf = (rows: HealthSummary[] = []) =>
  rows.map(({ diagnosis }) => diagnosis.verdict);

/** How many have each verdict. */
function Tally({ verdicts }: { verdicts: Verdict[] }) {
  const t = useText();
  const counts = countBy(verdicts);
  return (
    <Flex gap="5" style={{ flexWrap: 'wrap', rowGap: 'var(--bui-space-1)' }}>
      {VERDICTS.filter(verdict => counts[verdict]).map(verdict => (
        <StatusLabel key={verdict} status={verdict}>
          {t('fleet.tally', {
            status: t(`health.status.${verdict}`),
            total: String(counts[verdict]),
          })}
        </StatusLabel>
      ))}
    </Flex>
  );
}

/** The fleet in a sentence or two. It is green only when Git and every cluster have answered. */
export function FleetLead({
  answers,
  hasProblems,
}: {
  answers: ClusterAnswer[];
  /** Part of Git was not read, so the fleet may have more than `answers` covers. */
  hasProblems: boolean;
}) {
  const t = useText();
  const workloads = answers.flatMap(({ health }) =>
    verdictsOf(health?.workloads),
  );
  const operators = answers.flatMap(({ health }) =>
    verdictsOf(health?.operators),
  );
  const all = [...workloads, ...operators];

  const broken = all.filter(isBroken).length;
  const waiting = answers.filter(one => !one.health && !one.error).length;
  const unread = answers.filter(
    ({ health, error }) =>
      error || (health && (health.stale || health.state !== 'read')),
  ).length;
  const unsettled =
    broken || unread ? 0 : all.filter(one => one !== 'healthy').length;
  const news = (
    [
      [
        brokenKey(broken, operators.filter(isBroken).length),
        broken,
        'degraded',
      ],
      ['unread', unread, 'unreachable'],
      ['unsettled', unsettled, worstVerdict(all)],
      ['waiting', waiting, 'progressing'],
    ] as const
  ).filter(([, count]) => count > 0);
  const headline = news
    .map(([key, count]) => t(`fleet.headline.${key}`, { count }))
    .join(' ');
  const tally = (verdicts: Verdict[]) =>
    verdicts.length > 0 && <Tally verdicts={verdicts} />;

  return (
    <Lead
      status={news[0]?.[2] ?? (hasProblems ? 'unknown' : 'healthy')}
      headline={
        headline ||
        t(hasProblems ? 'fleet.headline.incomplete' : 'fleet.headline.healthy')
      }
    >
      <Facts
        facts={[
          [t('status.cluster.workloads'), tally(workloads)],
          [t('status.cluster.operators'), tally(operators)],
        ]}
      />
    </Lead>
  );
}
