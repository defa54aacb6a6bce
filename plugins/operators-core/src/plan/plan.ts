import { InputError } from '@backstage/errors';
import {
  Finding,
  OperatorsRequest,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { groupBy, sortBy, uniq, uniqBy } from 'lodash';
import { bySeverity, error, isError, located, Refusal } from '../base/findings';
import { quotedList } from '../base/quotedList';
import {
  ClusterDiff,
  clusterDiffsOf,
  objectChangesOf,
} from '../checks/ClusterDiff';
import { runChecks } from '../checks/runChecks';
import { hidesUnits } from '../repository/helm/buildChart';
import { otherRevision } from '../repository/otherRevision';
import { atField } from './atField';
import { branchName } from './branchName';
import { ClusterDraft } from './ClusterDraft';
import { connectWorkload } from './connect/connectWorkload';
import { applyCorrections } from './corrections/applyCorrections';
import { createWorkload } from './create/createWorkload';
import { installOperator } from './install/installOperator';
import { requireAllowedOnOthers } from './install/requirements';
import { malformedManifests } from './malformedManifests';
import { PlanDraft } from './PlanDraft';
import { privilegesOf } from './privileges/privilegesOf';
import { promote } from './promote/promote';
import { deleteWorkload } from './remove/deleteWorkload';
import { uninstallOperator } from './remove/uninstallOperator';
import { rolloutOf } from './rolloutOf';
import { completeSubjects } from './subjects/completeSubjects';
import { Plan, PlanInput } from './types';
import { filesHidingCluster, requireReadable } from './unreadableFiles';
import { updateWorkload } from './update/updateWorkload';
import { ROLL_BACK } from './upgrade/describeMove';
import { upgradeOperator } from './upgrade/upgradeOperator';

/** Plans a request on one cluster and returns its title. It may throw a `Refusal`. */
type Verb<Request> = (draft: ClusterDraft, request: Request) => string;

const VERBS: {
  [Request in OperatorsRequest as Request['verb']]: Verb<Request>;
} = {
  install: installOperator,
  upgrade: upgradeOperator,
  uninstall: uninstallOperator,
  create: createWorkload,
  connect: connectWorkload,
  update: updateWorkload,
  promote,
  delete: deleteWorkload,
};

/** The findings for an error that stopped a plan. It throws the error again where no input is to blame. */
function findingsOf(
  cause: unknown,
  { repository, recipes }: Pick<PlanInput, 'repository' | 'recipes'>,
): Finding[] {
  if (cause instanceof Refusal) {
    return cause.findings;
  }
  if (cause instanceof InputError) {
    return [
      error('edit-unsafe', cause.message, 'Make this change by hand, in Git.'),
    ];
  }
  const malformed = repository.clusterNames.flatMap(name =>
    malformedManifests(repository.cluster(name)!, recipes),
  );
  if (malformed.length === 0) {
    throw cause;
  }
  return malformed;
}

/** Whether a cluster's finding says that its model may be incomplete or mistaken. */
const isDoubt = (finding: Finding) =>
  hidesUnits(finding) || finding.code === 'detection-unsure';

const distinct = <T>(items: T[]): T[] =>
  uniqBy(items, item => JSON.stringify(item));

/** A pull request has one title, which must not hide that something goes back. */
const rollbacksFirst = (titles: string[]): string[] =>
  sortBy(titles, title => !title.startsWith(ROLL_BACK));

function onClusters(names: string[], word = 'on'): string {
  return names.length > 3
    ? `${word} ${names.length} clusters`
    : `${word} ${quotedList(names)}`;
}

/** Runs one part of planning, and reports what stops it. */
function attempt(
  draft: PlanDraft,
  cluster: string | undefined,
  work: () => void,
): void {
  try {
    work();
  } catch (cause) {
    draft.findings.push(
      ...located(findingsOf(cause, draft.input), cluster ? { cluster } : {}),
    );
  }
}

function planRequest(draft: PlanDraft, request: OperatorsRequest): void {
  const { repository } = draft.input;
  const verb = VERBS[request.verb] as Verb<OperatorsRequest>;
  const before = draft.repository;
  const earlier = draft.subjects.length;
  const titles: string[] = [];
  const idle: string[] = [];
  for (const name of request.clusters) {
    const blockers = repository.cluster(name)?.findings.filter(isError) ?? [
      error(
        'cluster-unknown',
        `The repository deploys to no cluster \`${name}\`.`,
        `Choose one of ${repository.clusterNames.join(', ')}.`,
        { field: 'clusters' },
      ),
      ...filesHidingCluster(repository.snapshot, name),
    ];
    attempt(draft, name, () => {
      if (blockers.length > 0) {
        throw new Refusal(...blockers);
      }
      requireReadable(draft.on(name), request);
      const start = draft.repository;
      const known = draft.subjects.length;
      const run = () => verb(draft.on(name), request);
      // The operator permission that such a request needs covers all that it does.
      const title = 'operator' in request ? draft.asExempt(run) : run();
      (draft.repository === start ? idle : titles).push(title);
      applyCorrections(draft.on(name), request, draft.subjects.slice(known));
    });
  }
  draft.titles.push(...rollbacksFirst([...titles, ...idle]).slice(0, 1));
  attempt(draft, undefined, () => {
    completeSubjects(draft, before, draft.subjects.slice(earlier));
    requireAllowedOnOthers(draft, before, request.clusters);
  });
}

/** Adds the checks' findings to the draft, and returns what it does to each cluster. */
function check(draft: PlanDraft, clusters: string[]): ClusterDiff[] {
  const { repository: before, recipes, facts } = draft.input;
  const input = {
    before,
    after: draft.repository,
    clusters,
    recipes,
    facts,
    pendingSecrets: new Set(draft.secrets.keys()),
  };
  let diffs: ClusterDiff[] = [];
  attempt(draft, undefined, () => {
    diffs = clusterDiffsOf(input);
    draft.findings.push(...runChecks(input, diffs));
  });
  return diffs;
}

/** Turns requests into file changes. Bad input gives findings, and never throws. */
export function plan(requests: OperatorsRequest[], input: PlanInput): Plan {
  const draft = new PlanDraft(input);
  draft.findings.push(
    ...input.repository.findings.filter(finding => !isError(finding)),
  );
  requests.forEach(request => planRequest(draft, request));

  const clusters = uniq(requests.flatMap(request => request.clusters));
  // After an error the edits are incomplete, so they are neither shown nor checked.
  const changes = draft.findings.some(isError) ? [] : draft.changes();
  const diffs = changes.length > 0 ? check(draft, clusters) : [];
  // These come last, so that a preview still shows the files to commit by hand.
  for (const name of clusters) {
    draft.findings.push(
      ...otherRevision(input.repository, name),
      ...(input.repository.cluster(name)?.findings.filter(isDoubt) ?? []),
    );
  }
  const [title = 'Change nothing', ...others] = rollbacksFirst(draft.titles);
  return {
    commit: input.repository.snapshot.commit,
    branch: branchName(requests),
    title:
      `${title}${others.length > 0 ? ` and ${others.length} more` : ''} ${onClusters(clusters, title.startsWith('Promote') ? 'to' : 'on')}`.replaceAll(
        '`',
        '',
      ),
    summary: Object.entries(groupBy(draft.summary, 'sentence')).map(
      ([sentence, said]) =>
        `${sentence} ${onClusters(uniq(said.map(({ cluster }) => cluster)))}.`,
    ),
    changes,
    objects: diffs.flatMap(objectChangesOf),
    rollout:
      changes.length > 0 ? rolloutOf(distinct(draft.rollout), clusters) : [],
    findings: distinct(draft.findings)
      .map(finding => atField(draft, requests, finding))
      .sort((a, b) => bySeverity(a) - bySeverity(b)),
    firstOfTwo: draft.firstOfTwo,
    verify: uniq(draft.verify),
    connect: draft.connect,
    promotion: draft.promotion,
    subjects: distinct(draft.subjects),
    privileges: diffs.flatMap(diff =>
      privilegesOf(draft.on(diff.after.name), diff),
    ),
  };
}
