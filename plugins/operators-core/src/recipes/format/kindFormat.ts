import { z } from 'zod';
import { ALERT_CAUSES } from '../types';
import { connectFormat } from './connectFormat';
import { cel, identifier, label, pointer, text } from './terms';

export const healthRuleFormat = z.strictObject({
  current: cel,
  inProgress: cel.optional(),
  failed: cel.optional(),
  suspended: cel.optional(),
  message: cel.optional(),
});

const privileged = z
  .strictObject({
    at: z
      .array(pointer)
      .min(1)
      .describe('Fields, with * for any key. Without it, the whole kind.')
      .optional(),
    when: cel.describe('CEL over key, value, object and operator.').optional(),
    reason: text.describe('What it does, such as "reaches into the node".'),
  })
  .refine(({ at, when }) => at || !when, '`when` needs `at`');

const deletion = z.strictObject({
  settings: z
    .record(
      identifier,
      z.strictObject({
        at: pointer,
        default: z.union([z.boolean(), z.number(), z.string()]),
      }),
    )
    .default({})
    .describe("The chart's values that decide it."),
  effects: z.array(
    z.strictObject({
      what: text,
      when: cel.optional(),
      deleted: z.union([z.boolean(), cel]),
      find: z
        .strictObject({
          resource: text,
          labels: cel.optional(),
          name: cel.optional(),
        })
        .refine(
          ({ labels, name }) => !labels !== !name,
          'Give either `labels` or `name`',
        )
        .optional(),
    }),
  ),
  caveats: z.array(z.strictObject({ when: cel.optional(), text })).default([]),
});

export const alertFormat = z.strictObject({
  when: cel,
  verdict: z.enum(['degraded', 'progressing', 'suspended']).default('degraded'),
  cause: z.enum(ALERT_CAUSES).optional(),
  message: cel,
  since: cel.optional(),
});

const relatedKind = z.strictObject({
  group: z.string(),
  version: text,
  kind: text,
  plural: label,
  labels: cel,
});

export const kindFormat = z.strictObject({
  group: text,
  version: text,
  kind: text,
  plural: label,
  scope: z.enum(['Namespaced', 'Cluster']).default('Namespaced'),
  holdsData: z.boolean().describe('Keep it from pruning.').optional(),
  claims: z
    .strictObject({
      annotations: pointer,
      when: cel.describe('CEL, which also sees `primary`.').optional(),
      inheritLabels: z.boolean().optional(),
      caveat: text.optional(),
    })
    .describe('Where it holds the annotations of its volume claims.')
    .optional(),
  statusless: z.boolean().describe('To exist is to be healthy.').optional(),
  health: healthRuleFormat.optional(),
  alerts: z
    .array(alertFormat)
    .describe("Trouble for the card, and not for Flux's gate.")
    .optional(),
  related: z
    .record(identifier, relatedKind)
    .describe('Objects in its namespace that its alerts see.')
    .optional(),
  lastBackup: cel.describe('CEL: when its last good backup ended.').optional(),
  partOf: z
    .strictObject({ kind: text, name: cel })
    .describe('The workload that it belongs to.')
    .optional(),
  pods: cel.describe('CEL: the labels of its pods.').optional(),
  volumes: cel.describe('CEL: the labels of its volume claims.').optional(),
  connections: cel
    .describe(
      'CEL: a list of maps with title, address, databases, user, secret and secretKey.',
    )
    .optional(),
  connect: connectFormat
    .describe('The environment variables that an app gets.')
    .optional(),
  runs: z
    .strictObject({ at: pointer, supports: text })
    .describe('Where it names a version that must be in `supports`.')
    .optional(),
  privileged: z
    .array(privileged)
    .describe('What needs the operator permission.')
    .optional(),
  deletion: deletion
    .describe('What its operator deletes with it, and what stays.')
    .optional(),
  archives: z
    .strictObject({
      writes: cel.describe('CEL: the archive that it backs up to, or null.'),
      reads: cel.describe(
        'CEL: the archives and the names of the resources whose data it takes.',
      ),
      ownKeys: cel
        .describe('CEL: whether it reads them with credentials of its own.')
        .optional(),
    })
    .optional(),
  promotion: z
    .strictObject({
      stays: z
        .array(pointer)
        .describe('Places that are particular to a cluster, and never copied.')
        .optional(),
      createOnly: z
        .array(pointer)
        .describe('Places that are copied only into a new workload.')
        .optional(),
    })
    .optional(),
  embeds: pointer
    .describe('Where it holds manifests that its operator applies.')
    .optional(),
});
