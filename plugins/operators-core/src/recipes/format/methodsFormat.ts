import { z } from 'zod';
import { cel, jsonObject, label, pointer, text, version } from './terms';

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

export const methodsFormat = z.strictObject({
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
