import { z } from 'zod';
import { ALERT_CAUSES } from '../types';
import { connectFormat } from './connectFormat';
import { presetFormat } from './presetFormat';
import {
  cel,
  identifier,
  jsonObject,
  label,
  pointer,
  text,
  version,
} from './terms';
import { ruleSetFormat, upgradePathFormat } from './ruleFormat';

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

const kind = z.strictObject({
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

const url = z.url({ protocol: /^https?$/ });

const recipeVersion = z.strictObject({
  version,
  chart: text.describe("The chart's version, where it differs.").optional(),
  crds: z.array(url).describe('URLs of manifests with its CRDs.').optional(),
  serves: z.array(label).describe('API versions, such as v1.').optional(),
  stores: label.optional(),
  conversion: text.optional(),
  supports: z.record(text, z.array(text).min(1)).optional(),
  kubernetes: version.optional(),
});

const method = z.strictObject({
  namespace: label.optional(),
  deployments: z
    .array(text)
    .describe('Empty where their names change with each version.')
    .optional(),
});

const imageTag = z
  .strictObject({ at: pointer, value: z.string().includes('{version}') })
  .optional();

const renders = z
  .strictObject({
    kinds: z
      .array(z.strictObject({ group: z.string(), kind: text }))
      .optional(),
    namespaces: z.array(label).optional(),
  })
  .describe('Its other cluster-scoped kinds and namespaces, for an AppProject.')
  .optional();

const methods = z.strictObject({
  helm: method
    .extend({
      repository: z.url({ protocol: /^(https?|oci)$/ }),
      chart: text,
      renders,
      values: jsonObject.optional(),
      imageTag,
      deletesCrds: z
        .union([z.boolean(), cel])
        .describe('Whether uninstalling the chart deletes its CRDs.')
        .optional(),
      pointers: z
        .strictObject({
          resources: pointer.optional(),
          args: pointer.optional(),
        })
        .optional(),
      watch: z
        .strictObject({ namespaces: pointer, all: pointer.optional() })
        .optional(),
    })
    .optional(),
  'base-repo': method
    .extend({
      service: text,
      overrideSecret: text,
      renders,
      withoutNamespace: z
        .boolean()
        .optional()
        .describe('The base holds no Namespace of its own.'),
      releases: z
        .array(
          z.strictObject({
            tag: text,
            version,
            later: z
              .array(version)
              .optional()
              .describe("Later versions, whose charts fit this tag's values."),
          }),
        )
        .min(1),
      imageTag,
      values: jsonObject.optional(),
    })
    .optional(),
  olm: method
    .extend({
      package: text,
      channel: text,
      installModes: z
        .array(
          z.enum([
            'OwnNamespace',
            'SingleNamespace',
            'MultiNamespace',
            'AllNamespaces',
          ]),
        )
        .min(1),
      csv: text.optional(),
      v1: z.boolean().optional(),
      lastVersion: version
        .describe('Where OperatorHub gets no newer one.')
        .optional(),
    })
    .optional(),
  manifests: method
    .extend({
      url: text.describe('A bundle or a remote kustomization, with {version}.'),
      crds: text.describe('A bundle of CRDs that `url` lacks.').optional(),
      image: text
        .describe('The image, where the manifests name none that exists.')
        .optional(),
      renders,
      createsNamespace: z.boolean().optional(),
      withoutArgs: z
        .boolean()
        .optional()
        .describe("The operator's container has no args to add to."),
    })
    .optional(),
});

export const recipeFormat = z
  .strictObject({
    apiVersion: z.literal('operator-onboarding.io/v1'),
    kind: z.literal('Recipe'),
    name: label,
    title: text,
    description: text,
    namespace: label,
    deployments: z.array(text).min(1).describe('The operator comes first.'),
    container: text.optional(),
    distributions: z
      .array(text)
      .describe("Other vendors' charts and OLM packages that serve its kinds.")
      .optional(),
    sharedCrds: z
      .array(text)
      .describe('Its CRDs that another program may have brought.')
      .optional(),
    requires: z
      .strictObject({
        kubernetes: version.optional(),
        operators: z
          .array(z.strictObject({ name: label, version: version.optional() }))
          .default([]),
      })
      .default({ operators: [] }),
    versions: z.array(recipeVersion).min(1).describe('Newest first.'),
    methods: methods.describe('In order of preference.'),
    kinds: z.array(kind).default([]),
    presets: z.array(presetFormat).default([]),
    rules: z.array(ruleSetFormat).default([]),
    upgrades: upgradePathFormat.default({ stops: [], conditions: [] }),
  })
  .meta({ title: 'Operator Onboarding recipe' });

export type RecipeDocument = z.output<typeof recipeFormat>;
