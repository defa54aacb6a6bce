import { toError } from '@backstage/errors';
import {
  Finding,
  OperatorsRequest,
} from '@operator-onboarding/backstage-plugin-operators-common';
import {
  KUSTOMIZATION_FILES,
  nameOf,
  note,
  Plan,
  quotedList,
  Subject,
  warning,
} from '@operator-onboarding/backstage-plugin-operators-core';
import { intersection, uniq } from 'lodash';
import { mapConcurrently, untilAborted } from '../git/concurrency';
import { OpenPullRequest } from '../git/OpenPullRequests';
import { RepositoryModel } from '../model/RepositoryModel';
import { Resident } from '../model/tasks/pullRequests';
import { ServiceContext } from '../ServiceContext';
import { digestOfRequests, isEdit } from './outlineRequests';

/** How long a preview waits for the host. The reads then go on, and serve the next one. */
const PATIENCE_MS = 5_000;

interface Asked {
  repository: RepositoryModel;
  requests: OperatorsRequest[];
  requester: string;
  plan: Plan;
}

type Context = Pick<ServiceContext, 'git'>;

/** A form asks again at each keystroke, so an answer lasts as long as its model. */
const additions = new WeakMap<RepositoryModel, Map<string, Resident[]>>();

async function addedBy(
  { git }: Context,
  repository: RepositoryModel,
  pull: OpenPullRequest,
  clusters: string[],
): Promise<Resident[]> {
  const known = additions.get(repository) ?? new Map<string, Resident[]>();
  additions.set(repository, known);
  const found = uniq(clusters).map(async cluster => {
    const key = `${pull.commit} ${cluster}`;
    if (!known.has(key)) {
      const edits = await git.pullRequests.texts(repository.settings, pull);
      known.set(
        key,
        edits.size > 0
          ? await repository.run('residentsAdded', { cluster, edits })
          : [],
      );
    }
    return known.get(key)!;
  });
  return (await Promise.all(found)).flat();
}

const named = ({ url, title, requester }: OpenPullRequest) =>
  `The open pull request ${url}, "${title}",${requester ? ` from \`${requester}\`,` : ''}`;

/** The message itself says that values will be replaced, because the Review page shows no remedies. */
function overlap(
  pull: OpenPullRequest,
  { requests, requester, plan }: Asked,
  touched: string[],
): Finding {
  const changes = `${named(pull)} already changes ${quotedList(touched.slice(0, 5))}.`;
  if (pull.requester !== requester || !pull.branch.startsWith(plan.branch)) {
    return warning(
      'pull-request-open',
      changes,
      'Look at it first: whichever merges later may conflict with the other, or undo it.',
    );
  }
  return isEdit(requests)
    ? warning(
        'pull-request-open',
        changes,
        'Its changes are kept. If this request sets every field that it sets, it is updated. If not, another pull request is opened.',
      )
    : warning(
        'pull-request-open',
        `${changes} This request will replace all of its values.`,
        'To start from them, use the link to the form in its description.',
      );
}

/** An uninstall and a new workload of that operator both merge cleanly, and the workload then never runs. */
async function strandedWorkloads(
  context: Context,
  { repository, requests }: Asked,
  pull: OpenPullRequest,
): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const request of requests.filter(each => each.verb === 'uninstall')) {
    const added = await addedBy(context, repository, pull, request.clusters);
    findings.push(
      ...added
        .filter(({ operator }) => operator === request.operator)
        .map(({ name, cluster }) =>
          warning(
            'still-needed',
            `${named(pull)} adds \`${name}\` to \`${cluster}\`, which needs \`${request.operator}\`. If both merge, it will never run.`,
            'Keep the operator, or have that pull request closed.',
            { cluster, field: 'operator' },
          ),
        ),
    );
  }
  return findings;
}

/** The names of the plan's subjects, or of their files, that a pull request changes. */
async function touchedBy(
  context: Context,
  { repository, plan }: Asked,
  pull: OpenPullRequest,
  inGit: Resident[],
): Promise<string[]> {
  const among = (all: Pick<Subject, 'name' | 'cluster'>[]) => (one: Subject) =>
    all.some(
      ({ name, cluster }) => name === one.name && cluster === one.cluster,
    );
  const namesIn = (all: Parameters<typeof among>[0]) =>
    uniq(plan.subjects.filter(among(all)).map(({ name }) => name));
  if (pull.requester) {
    return namesIn(pull.subjects);
  }
  const clusters = plan.subjects
    .filter(subject => !among(inGit)(subject))
    .map(({ cluster }) => cluster);
  const added = namesIn(await addedBy(context, repository, pull, clusters));
  const files = await context.git.pullRequests.files(repository.settings, pull);
  const paths = [
    ...inGit.flatMap(resident => resident.paths),
    // A folder's list of resources is shared with every neighbour.
    ...plan.changes
      .map(({ path }) => path)
      .filter(path => !KUSTOMIZATION_FILES.includes(nameOf(path))),
  ];
  return added.length > 0
    ? added
    : intersection(
        paths,
        files.map(({ path }) => path),
      );
}

async function overlapsOf(
  context: Context,
  asked: Asked,
  pull: OpenPullRequest,
  inGit: Resident[],
): Promise<Finding[]> {
  const { requests, requester } = asked;
  if (
    pull.requester === requester &&
    pull.request === digestOfRequests(requests)
  ) {
    return [
      note(
        'pull-request-open',
        `${named(pull)} already holds this request.`,
        'Running it again brings that pull request up to date.',
      ),
    ];
  }
  const stranded = await strandedWorkloads(context, asked, pull);
  const touched = await touchedBy(context, asked, pull, inGit);
  return touched.length > 0 && stranded.length === 0
    ? [overlap(pull, asked, touched)]
    : stranded;
}

/** What a preview says of the open pull requests that touch its subjects. It never rejects. */
export async function overlappingPullRequests(
  context: Context,
  asked: Asked,
  open: Promise<OpenPullRequest[]>,
): Promise<Finding[]> {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const unread = (what: string) => (cause: unknown) => [
    note(
      'pull-request-unread',
      `${what} could not be read, and may touch the same subject: ${toError(cause).message}`,
      'Look at the open pull requests on the Git host.',
    ),
  ];
  const find = async () => {
    const pulls = await open;
    const inGit = pulls.some(({ requester }) => !requester)
      ? await asked.repository.run('residents', asked.plan.subjects)
      : [];
    const found = await mapConcurrently(pulls, pull =>
      overlapsOf(context, asked, pull, inGit).catch(unread(pull.url)),
    );
    return found.flat();
  };
  const mayReplace = warning(
    'pull-request-replaced',
    'If you already have a pull request open for this, this request will replace all of its values.',
    'The open pull requests could not be read, so look at them on the Git host first.',
  );
  return untilAborted(find(), signal).catch(cause => [
    ...unread('The open pull requests')(cause),
    ...(isEdit(asked.requests) ? [] : [mayReplace]),
  ]);
}
