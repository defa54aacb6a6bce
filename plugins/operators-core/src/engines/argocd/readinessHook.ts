import { KubernetesObject } from '@operator-onboarding/backstage-plugin-operators-common';
import { groupBy, isEqual } from 'lodash';
import { KINDS } from '../../base/kinds';
import { isKind, sameKind } from '../../base/objects';
import { olmLabel } from '../../methods/olm/olmLabel';
import { Stage, StageFile } from '../../methods/stage';
import { mappingsIn, stringsIn } from '../../repository/fields';
import { setAt } from '../../yaml/pointer';
import { literalObjects } from '../stageFolder';
import { SYNC_WAVE } from './argoAnnotations';

const KUBECTL_IMAGE = 'registry.k8s.io/kubectl:v1.34.1';
const WAIT = ['wait', '--timeout=10m'];
const RBAC = KINDS.role.group;

/** What a hook waits for: `kubectl wait` calls in order, and what they read. */
interface HookWait {
  namespace: string;
  steps: string[][];
  reads: { apiGroups: string[]; resources: string[] };
}

/** Each name gets a step, because `--for=create` fails at once on several that are absent. */
const deploymentSteps = (names: string[]): string[][] => [
  ...names.map(name => ['--for=create', name]),
  ['--for=condition=Available', ...names],
];

function deploymentWaits({ readyWhen = [] }: Stage): HookWait[] {
  const deployments = readyWhen.filter(ref => sameKind(ref, KINDS.deployment));
  return Object.entries(groupBy(deployments, 'namespace')).map(
    ([namespace, refs]) => ({
      namespace,
      steps: deploymentSteps(refs.map(({ name }) => `deployment/${name}`)),
      reads: { apiGroups: ['apps'], resources: [KINDS.deployment.plural] },
    }),
  );
}

function csvWait({ metadata, spec }: KubernetesObject): HookWait {
  const { group, plural } = KINDS.subscription;
  const namespace = metadata.namespace!;
  return {
    namespace,
    steps: [
      [
        '--for=jsonpath={.status.installedCSV}',
        `${plural}.${group}/${metadata.name}`,
      ],
      [
        '--for=jsonpath={.status.phase}=Succeeded',
        `${KINDS.csv.plural}.${group}`,
        `--selector=${olmLabel(spec.name, namespace)}`,
      ],
    ],
    reads: { apiGroups: [group], resources: [plural, KINDS.csv.plural] },
  };
}

function container(step: string[], index: number) {
  return {
    name: `wait-${index + 1}`,
    image: KUBECTL_IMAGE,
    args: [...WAIT, ...step],
    securityContext: {
      allowPrivilegeEscalation: false,
      capabilities: { drop: ['ALL'] },
      seccompProfile: { type: 'RuntimeDefault' },
    },
  };
}

function hookObjects(
  name: string,
  { namespace, steps, reads }: HookWait,
): KubernetesObject[] {
  const metadata = { name, namespace };
  const annotations = {
    'argocd.argoproj.io/hook': 'Sync',
    'argocd.argoproj.io/hook-delete-policy': 'BeforeHookCreation,HookSucceeded',
    [SYNC_WAVE]: '1',
  };
  const rule = {
    ...reads,
    verbs: ['get', 'list', 'watch'],
  };
  const containers = steps.map(container);
  const pod = {
    serviceAccountName: name,
    restartPolicy: 'Never',
    initContainers: containers.slice(0, -1),
    containers: containers.slice(-1),
  };
  return [
    { apiVersion: 'v1', kind: 'ServiceAccount', metadata },
    { apiVersion: `${RBAC}/v1`, kind: 'Role', metadata, rules: [rule] },
    {
      apiVersion: `${RBAC}/v1`,
      kind: 'RoleBinding',
      metadata,
      roleRef: { apiGroup: RBAC, kind: 'Role', name },
      subjects: [{ kind: 'ServiceAccount', name, namespace }],
    },
    {
      apiVersion: 'batch/v1',
      kind: 'Job',
      metadata: { ...metadata, annotations },
      spec: { backoffLimit: 2, template: { spec: pod } },
    },
  ];
}

/**
 * Argo CD's check of a Subscription never reads the ClusterServiceVersion. This
 * hook holds the sync open until the operator's Deployments are available or,
 * where their names are unknown, until its ClusterServiceVersion has succeeded.
 */
export function readinessHook(stage: Stage): StageFile[] {
  const known = deploymentWaits(stage);
  const subscriptions = literalObjects(stage).filter(object =>
    isKind(object, KINDS.subscription),
  );
  const waits =
    known.length > 0 || !stage.readyWhen ? known : subscriptions.map(csvWait);
  // A Job's name is a label of its pods, so it ends at 63 characters.
  const name = `${stage.name.slice(0, 57)}-ready`;
  const objects = waits.flatMap(wait => hookObjects(name, wait));
  return objects.length > 0 ? [{ name: 'readiness-hook.yaml', objects }] : [];
}

/**
 * Mends a hook in Git whose one container waits for the creation of several
 * Deployments, by giving each its own. Any other Job is returned as it is.
 */
export function withOneWaitEach(job: KubernetesObject): KubernetesObject {
  const pod = job.spec?.template?.spec ?? {};
  const [first, last, ...more] = mappingsIn(pod.initContainers).concat(
    mappingsIn(pod.containers),
  );
  const names = stringsIn(first?.args).slice(WAIT.length + 1);
  const isOurs =
    first?.name === 'wait-1' &&
    last?.name === 'wait-2' &&
    more.length === 0 &&
    isEqual(first.args, [...WAIT, '--for=create', ...names]);
  if (!isOurs || names.length < 2) {
    return job;
  }
  return setAt(job, '/spec/template/spec', {
    ...pod,
    initContainers: names.map((name, index) => ({
      ...first,
      name: `wait-${index + 1}`,
      args: [...WAIT, '--for=create', name],
    })),
    containers: [{ ...last, name: `wait-${names.length + 1}` }],
  });
}
