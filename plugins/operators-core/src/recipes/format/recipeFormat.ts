import { z } from 'zod';
import { kindFormat } from './kindFormat';
import { methodsFormat } from './methodsFormat';
import { presetFormat } from './presetFormat';
import { ruleSetFormat, upgradePathFormat } from './ruleFormat';
import { label, text, version } from './terms';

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
    methods: methodsFormat.describe('In order of preference.'),
    kinds: z.array(kindFormat).default([]),
    presets: z.array(presetFormat).default([]),
    rules: z.array(ruleSetFormat).default([]),
    upgrades: upgradePathFormat.default({ stops: [], conditions: [] }),
  })
  .meta({ title: 'Operator Onboarding recipe' });

export type RecipeDocument = z.output<typeof recipeFormat>;
