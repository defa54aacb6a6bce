import { timestampFromMs } from '@bufbuild/protobuf/wkt';
import {
  KubernetesObject,
  Verdict,
  WarningEvent,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { compact, mapValues, maxBy } from 'lodash';
import { compile } from '../cel/compile';
import { evaluateTyped, Evaluation } from '../cel/evaluate';
import { toCel } from '../cel/values';
import { Alert } from '../recipes/types';
import { lastChanged, textOf } from './conditions';
import { Judgement, unknown } from './judgement';

/** What an alert sees besides its object. A list is absent where it was not read. */
export interface Evidence {
  /** In milliseconds since 1970. */
  now: number;
  pods?: KubernetesObject[];
  volumes?: KubernetesObject[];
  events?: WarningEvent[];
  related?: Record<string, KubernetesObject[]>;
}

export const EVIDENCE_LISTS = ['pods', 'volumes', 'events', 'related'] as const;
export type EvidenceList = (typeof EVIDENCE_LISTS)[number];

/** The verdicts that an alert of each verdict replaces. An alert never improves one. */
const REPLACES: Record<Alert['verdict'], Verdict[]> = {
  degraded: ['healthy', 'progressing', 'unknown'],
  suspended: ['healthy', 'progressing'],
  progressing: ['healthy'],
};

/** The lists that an alert needs, so that no others are read. */
export function listsUsedBy({ when, message, since }: Alert): EvidenceList[] {
  const programs = compact([when, message, since]).map(compile);
  return EVIDENCE_LISTS.filter(list =>
    programs.some(one => 'identifiers' in one && one.identifiers.has(list)),
  );
}

function evaluator(
  object: KubernetesObject,
  { now, ...lists }: Evidence,
): (expression: string) => Evaluation {
  const { spec, status } = object;
  const json = { ...object, spec: spec ?? {}, status: status ?? {}, ...lists };
  const variables = { ...mapValues(json, toCel), now: timestampFromMs(now) };
  return expression => evaluateTyped(expression, variables);
}

/** Worsens a judgement by each alert that fires. Among equals, the first alert gives the reason. */
export function applyAlerts(
  judgement: Judgement,
  alerts: Alert[],
  object: KubernetesObject,
  evidence: Evidence,
): Judgement {
  const run = evaluator(object, evidence);
  const textFrom = (expression?: string) => {
    const result = expression ? run(expression) : undefined;
    return result?.ok ? textOf(result.value) : undefined;
  };
  let result = judgement;
  let error: string | undefined;
  for (const alert of alerts) {
    const { when, verdict, cause, message, since } = alert;
    if (
      !REPLACES[verdict].includes(result.verdict) ||
      listsUsedBy(alert).some(list => !evidence[list])
    ) {
      continue;
    }
    const fired = run(when);
    if (!fired.ok || typeof fired.value !== 'boolean') {
      error ??= fired.ok ? 'it gives no boolean' : fired.error;
    } else if (fired.value) {
      result = {
        verdict,
        cause: verdict === 'suspended' ? 'suspended' : cause,
        reason: textFrom(message) ?? `An alert for ${object.kind} fires.`,
        since:
          textFrom(since) ??
          (verdict === 'progressing' ? lastChanged(object) : undefined),
      };
    }
  }
  return error && result.verdict === 'healthy'
    ? unknown(`An alert for ${object.kind} cannot be evaluated: ${error}`)
    : result;
}

/** The newest of the times that a kind's `lastBackup` gives. */
export function lastBackupOf(
  expression: string,
  object: KubernetesObject,
  evidence: Evidence,
): string | undefined {
  const result = evaluator(object, evidence)(expression);
  const times = result.ok ? compact([result.value].flat().map(textOf)) : [];
  return maxBy(times, Date.parse);
}
