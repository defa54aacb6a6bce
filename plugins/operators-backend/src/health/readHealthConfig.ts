import { Config } from '@backstage/config';
import {
  alertFormat,
  ConfiguredRule,
  healthRuleFormat,
} from '@operator-onboarding/backstage-plugin-operators-core';
import { z } from 'zod';
import { flag, parseConfig } from '../config/parseConfig';

// A value from an environment variable is a string.
const seconds = z.coerce.number().positive();

const schema = z.strictObject({
  rules: z
    .array(
      healthRuleFormat.extend({
        group: z.string().default(''),
        kind: z.string().min(1),
        alerts: z.array(alertFormat).optional(),
      }),
    )
    .default([]),
  refreshSeconds: seconds.default(10),
  timeoutSeconds: seconds.default(5),
  arrivalSeconds: seconds.default(600),
  notifications: z
    .strictObject({
      enabled: flag.default(true),
      intervalSeconds: seconds.default(60),
    })
    .prefault({}),
});

export interface HealthConfig {
  rules: ConfiguredRule[];
  refreshSeconds: number;
  timeoutMs: number;
  arrivalSeconds: number;
  notifications: { enabled: boolean; intervalSeconds: number };
  /** The kinds that the Kubernetes plugin is set to show. */
  customResources: { group: string; plural: string }[];
}

/** Throws for a wrong setting or a rule that does not compile, with its key. */
export function readHealthConfig(config: Config): HealthConfig {
  const { rules, timeoutSeconds, ...settings } = parseConfig(
    schema,
    config,
    'operators.health',
  );
  return {
    ...settings,
    rules: rules.map(({ group, kind, alerts, ...rule }) => ({
      group,
      kind,
      rule,
      alerts,
    })),
    timeoutMs: timeoutSeconds * 1000,
    customResources: (
      config.getOptionalConfigArray('kubernetes.customResources') ?? []
    ).map(entry => ({
      group: entry.getString('group'),
      plural: entry.getString('plural'),
    })),
  };
}
