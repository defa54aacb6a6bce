import { KubernetesObject } from '@operator-onboarding/backstage-plugin-operators-common';
import { mapValues, pick, uniq } from 'lodash';
import { KINDS } from '../../base/kinds';
import { versionOfObject } from '../../base/objects';
import { ReadFailure } from '../../base/reads';
import { labelsFrom } from '../../recipes/labelsFrom';
import {
  applyAlerts,
  Evidence,
  EVIDENCE_LISTS,
  EvidenceList,
  lastBackupOf,
  listsUsedBy,
} from '../../status/alerts';
import { conditionsOf, hasStatus, lastWritten } from '../../status/conditions';
import { hasSummary } from '../../status/generic/conditionSignals';
import { Lookup, mayBeCustom, valuesOf } from '../../status/Live';
import { Observed } from '../../status/Observer';
import { warningsNear, warningsOf } from './warnings';

type Existing = Observed & { object: KubernetesObject };
type Objects = Lookup<KubernetesObject[]>;
type Unread = ReadFailure | { status: 'pending' };

const NONE: Objects = { status: 'ok', value: [] };

const exists = (observed: Observed): observed is Existing =>
  observed.object !== undefined;

const unreadAmong = (lookups: Objects[]) =>
  lookups.filter(
    (one): one is Unread => one.status !== 'ok' && one.status !== 'absent',
  );

/** The objects of each kind that a resource's recipe names under `related`. */
export function relatedTo({
  ref,
  object,
  seenBy,
}: Observed): Record<string, Objects> {
  const { related } = seenBy.rules.recipes.kind(ref)?.kind ?? {};
  return mapValues(related, ({ labels: expression, ...kind }) => {
    const labels = object && labelsFrom(expression, object);
    return labels
      ? seenBy.live.objects(kind, { namespace: ref.namespace, labels })
      : NONE;
  });
}

function labelled(
  { ref: { namespace }, object, seenBy }: Existing,
  list: 'pods' | 'volumes',
): [Objects[], KubernetesObject[]] {
  const labels = seenBy.rules.selectorsOf(object)[list];
  const kind = list === 'pods' ? KINDS.pod : KINDS.volumeClaim;
  const found = labels ? seenBy.select(kind, { namespace, labels }) : NONE;
  return [[found], valuesOf(found)];
}

/** For each list: the reads behind it, and its value. */
const READERS: Record<EvidenceList, (found: Existing) => [Objects[], unknown]> =
  {
    pods: found => labelled(found, 'pods'),
    volumes: found => labelled(found, 'volumes'),
    events(found) {
      // An event outlives its fault, so one about an older spec is left out.
      const written = Date.parse(lastWritten(found.object, 'spec') ?? '');
      return [
        [warningsNear(found)],
        warningsOf(found).filter(
          ({ lastSeen }) => !(Date.parse(lastSeen ?? '') < written),
        ),
      ];
    },
    related(found) {
      const related = relatedTo(found);
      return [Object.values(related), mapValues(related, valuesOf)];
    },
  };

function gather(found: Existing, lists: readonly EvidenceList[]) {
  const reads = lists.map(list => {
    const [lookups, value] = READERS[list](found);
    return { list, value, unread: unreadAmong(lookups) };
  });
  const evidence: Evidence = {
    now: found.seenBy.now,
    ...Object.fromEntries(reads.map(({ list, value }) => [list, value])),
  };
  return { evidence, reads };
}

function withAlerts(found: Existing): Observed {
  const { ref, object, seenBy, verdict } = found;
  const alerts = seenBy.rules.alertsOf(ref);
  if (alerts.length === 0) {
    return found;
  }
  const { evidence, reads } = gather(found, uniq(alerts.flatMap(listsUsedBy)));
  const { statusless } = seenBy.rules.recipes.kind(ref)?.kind ?? {};
  // A list that only adds to the status may be forbidden to the reader's role. The details then say so.
  const [needed] = reads.flatMap(({ list, unread }) =>
    unread.filter(
      ({ status }) =>
        status !== 'forbidden' || (statusless && list === 'events'),
    ),
  );
  const complete = reads.filter(({ unread }) => unread.length === 0);
  const judgement = applyAlerts(found, alerts, object, {
    ...pick(
      evidence,
      complete.map(({ list }) => list),
    ),
    now: evidence.now,
  });
  if (needed && verdict === 'healthy' && judgement.verdict === 'healthy') {
    return { ...seenBy.unanswered(ref, needed), object, failure: undefined };
  }
  return { ...seenBy.note(ref, judgement), object };
}

/** A CRD can take most of a megabyte, so it is read only where no standard condition sums a status up. */
function withCrd(found: Existing): Observed {
  const { ref, object, seenBy } = found;
  if (
    seenBy.rules.judgeOf(ref) ||
    !mayBeCustom(ref) ||
    !hasStatus(object) ||
    hasSummary(conditionsOf(object.status))
  ) {
    return found;
  }
  const served = seenBy.served(ref, versionOfObject(object));
  const name = served.status === 'ok' && `${served.value.plural}.${ref.group}`;
  const [crd] = name ? valuesOf(seenBy.live.objects(KINDS.crd, { name })) : [];
  return crd
    ? { ...seenBy.note(ref, seenBy.rules.judge(object, crd)), object }
    : found;
}

/** Judges a custom resource again, with what the cluster holds around it. */
export function withEvidence(observed: Observed): Observed {
  if (!exists(observed)) {
    return observed;
  }
  return withAlerts({ ...withCrd(observed), object: observed.object });
}

/** When a resource's last good backup ended, where its recipe says how to tell. */
export function lastBackupFrom(observed: Observed): string | undefined {
  const { ref, seenBy } = observed;
  const expression = seenBy.rules.recipes.kind(ref)?.kind.lastBackup;
  return expression && exists(observed)
    ? lastBackupOf(
        expression,
        observed.object,
        gather(observed, EVIDENCE_LISTS).evidence,
      )
    : undefined;
}
