import {
  KubernetesObject,
  Verdict,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { upperFirst } from 'lodash';
import { evaluate } from '../cel/evaluate';
import { HealthRule } from '../recipes/types';
import {
  hasStatus,
  lastWritten,
  noStatusYet,
  outdated,
  textOf,
} from './conditions';
import { readGenerically } from './generic/readGenerically';
import { Judgement, unknown } from './judgement';

type Test = Exclude<keyof HealthRule, 'message'>;

const VERDICT_OF_TEST: Record<Test, Verdict> = {
  suspended: 'suspended',
  inProgress: 'progressing',
  failed: 'degraded',
  current: 'healthy',
};

/** Words for a verdict: the rule's, or else those of a generic reading that agrees. */
function explain(
  rule: HealthRule,
  object: KubernetesObject,
  verdict: Verdict,
): Judgement {
  const message = rule.message && evaluate(rule.message, object);
  const generic = readGenerically(object);
  const agreeing = generic.verdict === verdict ? generic : undefined;
  return {
    verdict,
    reason:
      (message && message.ok && textOf(message.value)) ||
      agreeing?.reason ||
      `${upperFirst(verdict)}, by the rule for ${object.kind}.`,
    since: agreeing?.since ?? lastWritten(object, 'status'),
    ...(verdict === 'suspended' && { cause: 'suspended' }),
  };
}

function runTest(rule: HealthRule, object: KubernetesObject, test: Test) {
  const expression = rule[test];
  if (!expression) {
    return undefined;
  }
  const result = evaluate(expression, object);
  if (!result.ok || typeof result.value !== 'boolean') {
    const why = result.ok ? 'it gives no boolean' : result.error;
    return unknown(
      `The '${test}' rule for ${object.kind} cannot be evaluated: ${why}`,
    );
  }
  return result.value
    ? explain(rule, object, VERDICT_OF_TEST[test])
    : undefined;
}

/** Runs a rule as Flux runs `healthCheckExprs`, so that the gate and the card agree. */
export function applyRule(
  rule: HealthRule,
  object: KubernetesObject,
): Judgement {
  const paused = runTest(rule, object, 'suspended');
  if (!hasStatus(object)) {
    return paused?.verdict === 'suspended' ? paused : noStatusYet(object);
  }
  return (
    paused ??
    outdated(object) ??
    runTest(rule, object, 'inProgress') ??
    runTest(rule, object, 'failed') ??
    runTest(rule, object, 'current') ??
    explain(rule, object, 'progressing')
  );
}
