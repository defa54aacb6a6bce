import {
  ANNOTATION_LOCATION,
  ANNOTATION_ORIGIN_LOCATION,
  ANNOTATION_SOURCE_LOCATION,
  ANNOTATION_VIEW_URL,
  ResourceEntity,
} from '@backstage/catalog-model';
import {
  ANNOTATIONS,
  operatorEntityName,
  operatorEntityRef,
  stringifyObjectRef,
  workloadEntityName,
} from '@operator-onboarding/backstage-plugin-operators-common';
import {
  Deployed,
  DeployedItem,
  DeployedOperator,
  DeployedWorkload,
} from '@operator-onboarding/backstage-plugin-operators-node';
import { compact, groupBy, pickBy, sortBy, uniq, uniqBy } from 'lodash';

/** The space-separated URLs of the repositories that an entity came from. */
export const ANNOTATION_REPOSITORIES = 'operator-onboarding.io/repositories';

/** The space-separated URLs of the entry points of its clusters. */
export const ANNOTATION_ENTRY_POINTS = 'operator-onboarding.io/entry-points';

/** The comma-separated readings of clusters that showed it. */
export const ANNOTATION_WITNESSES = 'operator-onboarding.io/witnesses';

/** A Resource must have an owner. `operators.defaultOwner` names a real one. */
const NO_OWNER = 'unknown';

const valuesOf = <T, K extends keyof T>(copies: T[], key: K) =>
  uniq(copies.flatMap(copy => (copy[key] ? [copy[key]] : []))) as NonNullable<
    T[K]
  >[];

/** The value, where all clusters have the same. */
const agreed = <K extends keyof DeployedItem>(
  copies: DeployedItem[],
  key: K,
) =>
  copies.every(copy => copy[key] === copies[0][key])
    ? copies[0][key]
    : undefined;

function annotationsOf(
  name: string,
  copies: DeployedItem[],
): Record<string, string | undefined> {
  const [{ repository, fileUrl }] = copies;
  const selector = agreed(copies, 'labelSelector');
  return {
    [ANNOTATION_LOCATION]: `url:${fileUrl}`,
    [ANNOTATION_ORIGIN_LOCATION]: `url:${repository}`,
    [ANNOTATION_SOURCE_LOCATION]: `url:${fileUrl.replace(/[^/]*$/, '')}`,
    [ANNOTATION_VIEW_URL]: fileUrl,
    [ANNOTATION_REPOSITORIES]: valuesOf(copies, 'repository').join(' '),
    [ANNOTATION_ENTRY_POINTS]: valuesOf(copies, 'entryPointUrl').join(' '),
    [ANNOTATION_WITNESSES]: uniq(valuesOf(copies, 'witnesses').flat()).join(
      ',',
    ),
    [ANNOTATIONS.clusters]: valuesOf(copies, 'cluster').join(','),
    'backstage.io/kubernetes-cluster': agreed(copies, 'kubernetesCluster'),
    'backstage.io/kubernetes-namespace': agreed(copies, 'namespace'),
    'backstage.io/kubernetes-label-selector': selector,
    'backstage.io/kubernetes-id': selector ? undefined : name,
  };
}

function resource(
  copies: (DeployedItem & { outsideGit?: boolean })[],
  own: {
    name: string;
    title: string;
    description: string;
    type: string;
    annotations: Record<string, string | undefined>;
    dependsOn: string[];
    dependencyOf?: string[];
  },
): ResourceEntity {
  const { name, title, description, annotations, ...spec } = own;
  const [owner = NO_OWNER] = valuesOf(copies, 'owner');
  const [system] = valuesOf(copies, 'system');
  const files = uniqBy(
    copies.filter(({ outsideGit }) => !outsideGit),
    'fileUrl',
  );
  return {
    apiVersion: 'backstage.io/v1alpha1',
    kind: 'Resource',
    metadata: {
      name,
      title,
      description,
      annotations: pickBy({
        ...annotationsOf(name, copies),
        ...annotations,
      }) as Record<string, string>,
      links: files.map(({ fileUrl, cluster }) => ({
        url: fileUrl,
        title: files.length > 1 ? `Manifest for ${cluster}` : 'Manifest',
      })),
    },
    spec: { ...spec, owner, ...(system && { system }) },
  };
}

function operatorEntity(
  name: string,
  copies: DeployedOperator[],
): ResourceEntity {
  const sorted = sortBy(copies, ({ outsideGit }) => outsideGit === true);
  const [operator] = sorted;
  const about = compact([
    operator.description ?? 'A Kubernetes operator',
    operator.evidence && !operator.description && `: ${operator.evidence}.`,
    operator.outsideGit && ' The repository does not name its package.',
  ]);
  return resource(sorted, {
    name,
    title: operator.title,
    description: about.join(''),
    type: 'kubernetes-operator',
    annotations: { [ANNOTATIONS.operator]: operator.name },
    dependsOn: uniq(copies.flatMap(copy => copy.requires)).map(
      operatorEntityRef,
    ),
  });
}

function workloadEntity(
  name: string,
  copies: DeployedWorkload[],
): ResourceEntity {
  const [{ ref }] = copies;
  const [preset] = valuesOf(copies, 'preset');
  const what = preset?.title ?? ref.kind;
  const where = ref.namespace ? ` in the namespace ${ref.namespace}` : '';
  const assumed = copies.find(copy => copy.operatorAssumed)?.operator;
  const caveat = assumed
    ? `. That ${assumed} runs it is only assumed, from the likeness of their names.`
    : '';
  return resource(copies, {
    name,
    title: ref.name,
    description: what + where + caveat,
    type: preset?.entityType ?? 'custom-resource',
    annotations: {
      [ANNOTATIONS.resources]: stringifyObjectRef(ref),
      [ANNOTATIONS.preset]: preset?.id,
    },
    dependsOn: valuesOf(copies, 'operator').map(operatorEntityRef),
    dependencyOf: valuesOf(copies, 'component'),
  });
}

/** One Resource for each operator and each workload, across its clusters. */
export function entitiesOf({
  operators,
  workloads,
}: Pick<Deployed, 'operators' | 'workloads'>): ResourceEntity[] {
  return [
    ...Object.entries(
      groupBy(operators, ({ name }) => operatorEntityName(name)),
    ).map(([name, copies]) => operatorEntity(name, copies)),
    ...Object.entries(
      groupBy(workloads, ({ ref }) => workloadEntityName(ref)),
    ).map(([name, copies]) => workloadEntity(name, copies)),
  ];
}
