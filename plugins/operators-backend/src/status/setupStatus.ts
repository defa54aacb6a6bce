import { NotAllowedError } from '@backstage/errors';
import {
  ClusterStatus,
  RepositoryStatus,
  SetupStatus,
  StatusCheck,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { error } from '@operator-onboarding/backstage-plugin-operators-core';
import {
  helmVersion,
  INSTALL_HELM,
} from '@operator-onboarding/backstage-plugin-operators-io';
import { CallOptions } from '@operator-onboarding/backstage-plugin-operators-node';
import { union } from 'lodash';
import { ADD_A_REPOSITORY } from '../config/readOperatorsConfig';
import { FleetCluster } from '../fleet/Fleet';
import { Access, PERMISSIONS } from '../permissions/Access';
import { describeClash } from '../fleet/ClusterHomes';
import { Head } from '../fleet/RepositoryFleet';
import { sopsVersion } from '../secrets/sops/runSops';
import { ServiceContext } from '../ServiceContext';
import { clusterAccess, staleUnitsCheck } from './clusterAccess';

const CHECK_INTEGRATION =
  "Check the URL, and the host's token or App under `integrations`.";

const PROGRAMS = [
  {
    id: 'sops',
    version: sopsVersion,
    without: 'no Secret can be encrypted',
    remedy:
      "Put `sops` on the backend's PATH. ExternalSecrets and existing Secrets work without it.",
  },
  {
    id: 'helm',
    version: helmVersion,
    without:
      'Applications and Flux units that a chart in a repository renders are not seen',
    remedy: `${INSTALL_HELM} Repositories with no such chart work without it.`,
  },
] as const;

async function programCheck(
  program: (typeof PROGRAMS)[number],
): Promise<StatusCheck> {
  const { id, without, remedy } = program;
  const version = await program.version();
  return version
    ? { id, state: 'ok', message: `\`${id}\` ${version} is installed.` }
    : {
        id,
        state: 'missing',
        message: `\`${id}\` is not installed, so ${without}.`,
        remedy,
      };
}

function repositoriesCheck(count: number): StatusCheck {
  return count > 0
    ? {
        id: 'repositories',
        state: 'ok',
        message: `Configured repositories: ${count}.`,
      }
    : {
        id: 'repositories',
        state: 'missing',
        message: 'No repository is configured.',
        remedy: ADD_A_REPOSITORY,
      };
}

const skippedRecipe = (problem: string): StatusCheck => ({
  id: 'recipes',
  state: 'missing',
  message: `A recipe is left out. ${problem}`,
  remedy: 'Correct it, and restart the backend.',
});

async function writeCheck(
  { git }: ServiceContext,
  { settings }: Head,
): Promise<StatusCheck> {
  const { canWrite, problem } = await git.access(settings);
  if (canWrite) {
    return {
      id: 'write',
      state: 'ok',
      message: 'The integration may push branches.',
    };
  }
  return {
    id: 'write',
    state: canWrite === undefined ? 'unknown' : 'missing',
    message:
      problem ??
      'The host does not tell whether the integration may push branches.',
    remedy:
      "Give it write access to contents and pull requests, pass each user's own `token`, or use `operators:export`.",
  };
}

async function clusterStatus(
  { kubernetes, live }: ServiceContext,
  target: FleetCluster,
): Promise<ClusterStatus> {
  const { name, kubernetesCluster, repository, cluster, inventory } = target;
  const { engineRefs, ...inGit } = await repository.run('clusterStatus', name);
  return {
    name,
    kubernetesCluster,
    engine: cluster.engine,
    ...inGit,
    entryPoint: cluster.entryPoint,
    witnesses: cluster.witnesses,
    operators: inventory.operators.length,
    workloads: inventory.workloads.length,
    checks: [
      ...(await clusterAccess(kubernetes, target, engineRefs)),
      ...staleUnitsCheck(live, cluster),
    ],
  };
}

async function repositoryStatus(
  context: ServiceContext,
  head: Head,
  clusters: FleetCluster[],
): Promise<RepositoryStatus> {
  const { url } = head.settings;
  if (!head.repository) {
    const read: StatusCheck = {
      id: 'read',
      state: 'missing',
      message: head.problem,
      remedy: CHECK_INTEGRATION,
    };
    return { url, checks: [read], findings: [], clusters: [] };
  }
  const { branch, repository } = head;
  const clashes = [...head.clusters.keys()].flatMap(cluster => {
    const claimants = union(context.fleet.claimants(cluster), [head.settings]);
    const { message, remedy } = describeClash(cluster, claimants);
    return claimants.length > 1
      ? [error('cluster-ambiguous', message, remedy, { cluster })]
      : [];
  });
  const [write, ...statuses] = await Promise.all([
    writeCheck(context, head),
    ...clusters
      .filter(each => context.fleet.claimants(each.name)[0] === head.settings)
      .map(each => clusterStatus(context, each)),
  ]);
  return {
    url,
    branch,
    commit: repository.snapshot.commit,
    checks: [
      {
        id: 'read',
        state: 'ok',
        message: `The branch \`${branch}\` was read.`,
      },
      write,
    ],
    findings: [...repository.findings, ...clashes],
    clusters: statuses,
  };
}

/** If a repository cannot be read, its cluster names come from config. */
const clusterNamesOf = ({ clusters, settings }: Head): string[] =>
  clusters
    ? [...clusters.keys()]
    : (settings.clusters?.map(({ name }) => name) ?? []);

export async function setupStatus(
  context: ServiceContext,
  { credentials }: CallOptions,
): Promise<SetupStatus> {
  const access = await Access.of(context.permissions, credentials);
  if (!access.mightAllow('operator')) {
    throw new NotAllowedError(
      `You need the permission \`${PERMISSIONS.operator.name}\`.`,
    );
  }
  await context.live.refresh(true);
  const heads = await context.fleet.heads(true);
  const { clusters } = await context.fleet.clusters();
  const sees = (cluster?: string) => access.mightAllow('operator', { cluster });
  const shown = heads.filter(
    head => access.spansFleet('operator') || clusterNamesOf(head).some(sees),
  );
  const visible = clusters.filter(({ name }) => sees(name));
  const [programs, repositories] = await Promise.all([
    Promise.all(PROGRAMS.map(programCheck)),
    Promise.all(shown.map(head => repositoryStatus(context, head, visible))),
  ]);
  return {
    checks: [
      repositoriesCheck(heads.length),
      ...programs,
      ...context.recipeLoader.skipped.map(skippedRecipe),
    ],
    repositories: repositories.map(status => ({
      ...status,
      findings: status.findings.filter(({ place }) => sees(place.cluster)),
    })),
  };
}
