import {
  Finding,
  KubernetesObject,
  MethodName,
  ObjectRef,
  OperatorSettings,
  PromoteRequest,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { has, pick } from 'lodash';
import { error, isError, located, Refusal } from '../../base/findings';
import { ClusterSettings } from '../../base/settings';
import { Workload } from '../../inventory/types';
import { workloadNamed } from '../../inventory/workloads';
import { InstalledOperator } from '../../methods/InstalledOperator';
import { METHODS } from '../../methods/methods';
import { otherBranchOf } from '../../repository/otherRevision';
import { DeployedObject } from '../../repository/types';
import { ClusterDraft } from '../ClusterDraft';
import { policyLabelsOf } from '../create/deliverWorkload';
import { runningVersion } from '../install/findOperator';
import { onlyInstall } from '../operators';
import { PlanDraft } from '../PlanDraft';
import { providedSecret, ProvidedSecret } from '../providedSecret';
import { settingsOf } from '../Target';
import { PlanInput } from '../types';
import { requireReadable } from '../unreadableFiles';
import { credentialsIn } from './credentials';
import { mapTree, Path, Value, without } from './paths';

export type SourcePart = Pick<
  DeployedObject,
  'ref' | 'object' | 'unsubstituted' | 'patches' | 'declaredAt'
> & {
  /** Where the source's manifest holds a credential, which `object` lacks. */
  withheld?: Path[];
};

export interface SourceOperator extends Pick<
  OperatorSettings,
  'version' | 'baseRepo' | 'olm'
> {
  method: MethodName;
}

export interface SourceWorkload {
  /** The primary resource comes first. No Secret is among them. */
  parts: SourcePart[];
  /** The Secrets that Git provides in its namespace, without their values. */
  secrets: ProvidedSecret[];
  /** All else that Git has in its namespace. */
  neighbours: ObjectRef[];
  /** The labels that tie it to its Nova policy. */
  placementLabels: string[];
  preset?: string;
  owner?: string;
}

/** What a promotion takes from its source. It is plain data, so that it can come from another repository. */
export interface PromotionSource {
  cluster: ClusterSettings;
  operator?: SourceOperator;
  workload?: SourceWorkload;
}

/** The key of a request's source in `PlanInput.sources`. */
export const sourceKeyOf = (request: PromoteRequest): string =>
  `${request.from} ${'operator' in request ? request.operator : request.workload}`;

export function describeOperator(
  draft: ClusterDraft,
  operator: InstalledOperator,
): SourceOperator {
  const { method } = operator;
  const { baseRepo, olm } = METHODS[method].settingsOf(draft.cluster, operator);
  return {
    method,
    version: runningVersion(draft, operator),
    baseRepo,
    olm: olm && pick(olm, 'channel'),
  };
}

/** A workload's objects, without those that provide its Secrets. */
export const comparedPartsOf = (workload: Workload): DeployedObject[] => [
  workload.primary,
  ...workload.members.filter(member => !providedSecret(member, workload)),
];

/** What a Flux Kustomization puts on all its objects belongs to the cluster's layout. */
function withoutUnitMetadata({ object, unit }: DeployedObject) {
  const { commonMetadata } = unit.object?.spec ?? {};
  return mapTree(object as Value, (value, [first, ...rest]) =>
    first === 'metadata' && rest.length === 2 && has(commonMetadata, rest)
      ? undefined
      : value,
  );
}

/** Credentials are taken out here, so that no later step can copy or quote one. */
function describePart(
  part: DeployedObject,
  secrets: ProvidedSecret[],
): SourcePart {
  const object = withoutUnitMetadata(part);
  const withheld = credentialsIn(
    object,
    secrets.flatMap(({ name, keys }) => [name, ...keys]),
  );
  return {
    ...pick(part, 'ref', 'unsubstituted', 'patches', 'declaredAt'),
    object: without(object, withheld) as KubernetesObject,
    withheld,
  };
}

function describeWorkload(
  { cluster, name }: ClusterDraft,
  workload: Workload,
): SourceWorkload {
  const parts = comparedPartsOf(workload);
  const encrypted = parts.find(({ object }) => 'sops' in object);
  if (encrypted) {
    const { ref, declaredAt } = encrypted;
    throw new Refusal(
      error(
        'not-promoted',
        `The ${ref.kind} \`${ref.name}\` is encrypted for \`${name}\`, so it can be neither compared nor copied.`,
        'Promote it by hand, or move its secret values into a Secret.',
        { path: declaredAt.path },
      ),
    );
  }
  const others = cluster.objects.filter(
    other =>
      other.ref.namespace === workload.ref.namespace && !parts.includes(other),
  );
  const secrets = others.flatMap(
    other => providedSecret(other, workload) ?? [],
  );
  return {
    parts: parts.map(part => describePart(part, secrets)),
    secrets,
    neighbours: others
      .filter(other => !providedSecret(other, workload))
      .map(({ ref }) => ref),
    placementLabels: Object.keys(policyLabelsOf(workload) ?? {}),
    preset: workload.preset?.id,
    owner: workload.owner,
  };
}

function describe(draft: ClusterDraft, request: PromoteRequest) {
  const { inventory, name } = draft;
  if ('operator' in request) {
    const operator = onlyInstall(inventory.operators, request.operator);
    if (operator) {
      return { operator: describeOperator(draft, operator) };
    }
  } else {
    const workload = workloadNamed(inventory, request.workload);
    if (workload) {
      const { operator, operatorAssumed } = workload;
      return {
        workload: describeWorkload(draft, workload),
        operator:
          operator && !operatorAssumed
            ? describeOperator(draft, operator)
            : undefined,
      };
    }
  }
  const [code, subject] =
    'operator' in request
      ? (['operator-unknown', request.operator] as const)
      : (['workload-unknown', request.workload] as const);
  throw new Refusal(
    error(
      code,
      `Git gives \`${name}\` no \`${subject}\` to promote.`,
      'Choose a cluster that runs it. It counts once its pull request is merged.',
      { field: 'from' },
    ),
  );
}

/** Reads a request's source from the repository and branch that deploy it. It may throw a `Refusal`. */
export function requireSource(
  input: PlanInput,
  request: PromoteRequest,
): PromotionSource {
  const { repository } = input;
  const { from } = request;
  const branch = otherBranchOf(repository, from);
  const cluster = repository.cluster(from);
  if (!cluster || branch) {
    throw new Refusal(
      error(
        branch ? 'other-revision' : 'cluster-unknown',
        branch
          ? `\`${from}\` follows the branch \`${branch}\`, which was not read.`
          : `The repository deploys to no cluster \`${from}\`.`,
        'Promote through Backstage, which reads each cluster from its own repository and branch.',
        { field: 'from' },
      ),
    );
  }
  const blockers = cluster.findings.filter(isError);
  if (blockers.length > 0) {
    throw new Refusal(...located(blockers, { cluster: from }));
  }
  const draft = new PlanDraft(input).on(from);
  requireReadable(draft, request);
  return {
    cluster: settingsOf(draft),
    ...describe(draft, request),
  };
}

/** The source, or why there is none. A refusal is a result here, since facts that are yet to be read may lift it. */
export function readSource(
  input: PlanInput,
  request: PromoteRequest,
): { source?: PromotionSource; findings: Finding[] } {
  try {
    return { source: requireSource(input, request), findings: [] };
  } catch (cause) {
    if (!(cause instanceof Refusal)) {
      throw cause;
    }
    return { findings: cause.findings };
  }
}
