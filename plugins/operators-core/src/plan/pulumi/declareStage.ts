import {
  Finding,
  groupOf,
  isCustomResource,
  KubernetesObject,
  refOf,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { isEmpty, omit } from 'lodash';
import { error, note, Refusal, warning } from '../../base/findings';
import { KINDS } from '../../base/kinds';
import { isKind, withAnnotations } from '../../base/objects';
import {
  labelsField,
  transformersField,
  withoutEmpty,
} from '../../engines/stageFolder';
import {
  ChartContent,
  inlinePatches,
  ManifestsContent,
  Stage,
} from '../../methods/stage';
import { HealthRule } from '../../recipes/types';
import { SecretValues } from '../../secrets/types';
import { writeYaml } from '../../yaml/writeYaml';
import { Code } from './source';

const WAIT_FOR = 'pulumi.com/waitFor';

/** One `new` of a Pulumi resource. */
export interface Declaration {
  type: string;
  name: string;
  args: object;
  options?: object;
  /** It waits for the declarations before it in its stage. */
  last?: boolean;
}

/** What declaring a stage leaves beside the code. */
export interface Extras {
  files: Record<string, string>;
  findings: Finding[];
}

const KEEP_DATA = { transforms: [new Code('retainCrdsAndNamespaces')] };

function typeOf(object: KubernetesObject): string {
  if (isCustomResource(object)) {
    return 'k8s.apiextensions.CustomResource';
  }
  const module = groupOf(object.apiVersion).split('.')[0] || 'core';
  return `k8s.${module}.${object.apiVersion.split('/').at(-1)}.${object.kind}`;
}

function secretValues(
  secret: string,
  values: SecretValues,
  { findings }: Extras,
): Record<string, Code> {
  return Object.fromEntries(
    Object.entries(values).map(([key, source]) => {
      const setting = 'from' in source ? source.from : `${secret}-${key}`;
      findings.push(
        note(
          'export-incomplete',
          `The Secret \`${secret}\` reads \`${key}\` from the stack's config. No value is exported.`,
          `Run \`pulumi config set --secret ${setting}\`.`,
        ),
      );
      return [
        key,
        new Code(
          `new pulumi.Config().requireSecret(${JSON.stringify(setting)})`,
        ),
      ];
    }),
  );
}

const CONDITION = /(\w+)\.type == '(\w+)' && \1\.status == 'True'/;
const FIELD = /\b(status(?:\.\w+)+) == '([^'=]+)'/;

/** Pulumi cannot run CEL, so take the first plain test that a rule makes. */
function waitFor({ current }: HealthRule): string | undefined {
  const expression = current.replace(/\s+/g, ' ').replaceAll('"', "'");
  const condition = CONDITION.exec(expression);
  const field = FIELD.exec(expression);
  return condition
    ? `condition=${condition[2]}`
    : ((field && `jsonpath={.${field[1]}}=${field[2]}`) ?? undefined);
}

function gated(
  object: KubernetesObject,
  stage: Stage,
  { findings }: Extras,
): KubernetesObject {
  const rule = stage.gates?.find(gate => isKind(object, gate))?.health;
  const wait = rule && waitFor(rule);
  if (rule && !wait) {
    findings.push(
      warning(
        'export-incomplete',
        `Pulumi cannot express the health rule of ${object.kind}, so it does not wait for \`${object.metadata.name}\`.`,
        `Add a \`${WAIT_FOR}\` annotation.`,
      ),
    );
  }
  return wait ? withAnnotations(object, { [WAIT_FOR]: wait }) : object;
}

/** OLM's `Operator` object reports the phase of whichever ClusterServiceVersion is current. */
function waitForOlm({ spec, metadata }: KubernetesObject): Declaration {
  const name = `${spec.name}.${metadata.namespace}`;
  const annotations = {
    [WAIT_FOR]:
      'jsonpath={.status.components.refs[?(@.kind=="ClusterServiceVersion")].conditions[0].type}=Succeeded',
  };
  return {
    type: 'k8s.apiextensions.CustomResourcePatch',
    name: `${name}-runs`,
    args: {
      apiVersion: `${KINDS.subscription.group}/v1`,
      kind: 'Operator',
      metadata: { name, annotations },
    },
    last: true,
  };
}

function declareObjects(
  stage: Stage,
  { files }: ManifestsContent,
  extras: Extras,
): Declaration[] {
  return files.flatMap(({ objects, encrypt }) =>
    objects.flatMap(plain => {
      const { group, kind, namespace, name } = refOf(plain);
      const object = {
        ...gated(plain, stage, extras),
        ...(encrypt && { stringData: secretValues(name, encrypt, extras) }),
      };
      const kept = stage.keep?.some(
        entry =>
          entry.group === group &&
          entry.kind === kind &&
          (entry.name ?? name) === name,
      );
      const declaration = {
        type: typeOf(plain),
        name: [kind, namespace, name].filter(Boolean).join('-').toLowerCase(),
        args: isCustomResource(plain)
          ? object
          : omit(object, 'apiVersion', 'kind'),
        options: kept ? { retainOnDelete: true } : {},
      };
      return isKind(plain, KINDS.subscription)
        ? [declaration, waitForOlm(plain)]
        : [declaration];
    }),
  );
}

function declareRemotes(
  stage: Stage,
  content: ManifestsContent,
  extras: Extras,
): Declaration {
  const { remotes, patches = [] } = content;
  extras.files[`${stage.name}/kustomization.yaml`] = writeYaml([
    {
      apiVersion: 'kustomize.config.k8s.io/v1beta1',
      kind: 'Kustomization',
      resources: remotes,
      ...withoutEmpty({
        labels: labelsField(stage),
        transformers: transformersField(content),
        patches: inlinePatches(patches),
      }),
    },
  ]);
  return {
    type: 'k8s.kustomize.v2.Directory',
    name: stage.name,
    args: { directory: new Code(`\`\${__dirname}/${stage.name}\``) },
    options: KEEP_DATA,
  };
}

function baseValuesUrl({
  source,
  path,
}: NonNullable<ChartContent['baseValues']>): string {
  const { host, pathname } = new URL(source.url);
  if (host !== 'github.com') {
    throw new Refusal(
      error(
        'method-unavailable',
        "Pulumi can read the base's values only from a public GitHub repository.",
        'Use the `helm` method.',
        { field: 'baseRepo.url' },
      ),
    );
  }
  return `https://raw.githubusercontent.com${pathname.replace(/\.git$/, '')}/${Object.values(source.ref)[0]}/${path}`;
}

function declareChart(
  stage: Stage,
  { repository, chart, version, releaseName, values, baseValues }: ChartContent,
): Declaration {
  if (stage.labels) {
    throw new Refusal(
      error(
        'method-unavailable',
        "Pulumi cannot give a chart's objects the label that Nova schedules by.",
        'Use the `manifests` method.',
        { field: 'method' },
      ),
    );
  }
  const args = {
    name: releaseName,
    namespace: stage.namespace,
    ...(repository.startsWith('oci://')
      ? { chart: `${repository}/${chart}` }
      : { chart, repositoryOpts: { repo: repository } }),
    version,
    valueYamlFiles: baseValues && [
      new Code(
        `new pulumi.asset.RemoteAsset(${JSON.stringify(baseValuesUrl(baseValues))})`,
      ),
    ],
    values: isEmpty(values) ? undefined : values,
  };
  // Unlike a v3 Release, a v4 Chart upgrades the chart's CRDs.
  return {
    type: 'k8s.helm.v4.Chart',
    name: stage.name,
    args,
    options: KEEP_DATA,
  };
}

export function declareStage(stage: Stage, extras: Extras): Declaration[] {
  const content = stage.content as ChartContent | ManifestsContent;
  if (content.type === 'chart') {
    return [declareChart(stage, content)];
  }
  return content.remotes
    ? [declareRemotes(stage, content, extras)]
    : declareObjects(stage, content, extras);
}
