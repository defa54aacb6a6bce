import { InputError } from '@backstage/errors';
import {
  Finding,
  ObjectChange,
  parseObjectRef,
  refOf,
  stringifyObjectRef,
} from '@operator-onboarding/backstage-plugin-operators-common';
import {
  auditRepository,
  judgeChange,
  Repository,
  Snapshot,
} from '@operator-onboarding/backstage-plugin-operators-core';
import { compact, partition, union } from 'lodash';
import { posix } from 'node:path';
import { parseArgs } from 'node:util';
import { baseCommit, readBaseTree } from '../files/baseTree';
import { existingFolder, isWithin, pathFrom } from '../files/Checkout';
import { readWorkingTree } from '../files/workingTree';
import { FORMAT_HELP, reporter } from '../formats/formats';
import { asLines, counted } from '../formats/printable';
import { ListedChange, Report } from '../formats/Report';
import { inToolTerms } from '../model/inToolTerms';
import { linkWarnings } from '../model/linkWarnings';
import { MODEL_HELP, MODEL_OPTIONS } from '../model/options';
import { Project } from '../model/Project';
import { Command, PROGRAM } from './Command';

interface Verdict extends Omit<Report, 'top'> {
  repository: Repository;
  /** The base's model, where a change was judged. */
  before?: Repository;
}

async function audit(project: Project, offline: boolean): Promise<Verdict> {
  const tree = readWorkingTree(project.checkout);
  const repository = await project.model(Snapshot.of('', tree.files), tree);
  project.requireClusters(repository);
  const { recipes } = project;
  const findings = await project.withFacts(repository, { offline }, facts =>
    auditRepository({ repository, recipes, facts }),
  );
  return {
    repository,
    subject: counted(repository.clusterNames.length, 'cluster'),
    clusters: repository.clusterNames.map(name => ({ name })),
    findings: [
      ...findings,
      ...linkWarnings(repository, tree, repository.snapshot.paths()),
    ],
  };
}

/** An object's content stays out of a report, since it may be a Secret's. */
function changeOf({ before, after }: ObjectChange): ListedChange {
  const kept = before ? 'changed' : 'added';
  const object = stringifyObjectRef(refOf((after ?? before)!));
  return { type: after ? kept : 'removed', object };
}

async function judge(
  project: Project,
  offline: boolean,
  ref: string,
): Promise<Verdict> {
  const { checkout, recipes } = project;
  const base = baseCommit(checkout, ref);
  const tree = readWorkingTree(checkout);
  const baseTree = readBaseTree(checkout, base, tree);
  const before = await project.model(
    Snapshot.of(base, baseTree.files),
    baseTree,
  );
  const after = await project.model(before.snapshot.next('', tree.files), tree);
  project.requireClusters(after, before);
  const { findings, clusters } = await project.withFacts(
    after,
    { offline },
    facts => judgeChange({ before, after, recipes, facts }),
  );
  const changed = after.snapshot.changedSince(before.snapshot);
  const files = counted(changed.length, 'file');
  // A chart's values, or a broken file, reach a cluster and change none of its objects.
  const reached = union(
    clusters.map(({ name }) => name),
    after.clusterNames.filter(name =>
      changed.some(path => after.cluster(name)!.reached.has(path)),
    ),
  );
  return {
    repository: after,
    before,
    subject: `the change to ${files} since ${base.slice(0, 7)}, which reaches ${reached.length} of ${counted(after.clusterNames.length, 'cluster')}`,
    base,
    clusters: clusters.map(({ name, changes }) => ({
      name,
      changes: changes.map(changeOf),
    })),
    findings: [...findings, ...linkWarnings(after, tree, changed)],
  };
}

/** What leads to a finding: its cluster's entry point, and its object's kustomizations. */
function pathsBehind({ repository, before }: Verdict, { place }: Finding) {
  const ref = place.object ? parseObjectRef(place.object) : undefined;
  return compact([repository, before])
    .flatMap(model => model.cluster(place.cluster ?? '') ?? [])
    .flatMap(cluster => [
      cluster.entryPoint,
      ...((ref && cluster.find(ref)?.via) ?? []),
    ]);
}

/** Keeps what is about a folder's files, or about what is applied through it. */
function narrowed(verdict: Verdict, folder: string): Verdict {
  const concerns = (finding: Finding) =>
    isWithin(folder, finding.place.path ?? folder) ||
    pathsBehind(verdict, finding).some(path => isWithin(folder, path));
  const [findings, others] = partition(verdict.findings, concerns);
  const subject = `${verdict.subject}, without ${counted(others.length, 'finding')} outside ${folder}`;
  return others.length > 0 ? { ...verdict, findings, subject } : verdict;
}

export const check: Command = {
  summary: 'Audits a working tree, or with --base judges what changed in it.',
  usage: '[folder] [options]',
  options: `
  --base <ref>                  Judge only what changed since HEAD left this ref${FORMAT_HELP}
  --offline                     Do not download the CRDs that recipes pin${MODEL_HELP}`,

  async run(args, cwd) {
    const { values, positionals } = parseArgs({
      args,
      allowPositionals: true,
      options: {
        ...MODEL_OPTIONS,
        base: { type: 'string' },
        format: { type: 'string' },
        offline: { type: 'boolean', default: false },
      },
    });
    const report = reporter(values.format, cwd);
    if (positionals.length > 1) {
      throw new InputError('Give at most one folder.');
    }
    if (values.base === '') {
      throw new InputError('`--base` is empty. Give a branch or a commit.');
    }
    const [typed] = positionals;
    const start = existingFolder(cwd, typed ?? values.root ?? '.');
    const project = new Project(start, values, cwd);
    const { root, top = root } = project.checkout;
    const folder = typed ? pathFrom(root, start) : '';
    if (folder === undefined) {
      throw new InputError(`\`${typed}\` is outside \`--root\`.`);
    }
    const verdict = narrowed(
      values.base
        ? await judge(project, values.offline, values.base)
        : await audit(project, values.offline),
      folder,
    );
    const prefix = pathFrom(top, root)!;
    const findings = inToolTerms(
      verdict.findings,
      verdict.repository,
      folder,
    ).map(finding => {
      const { path } = finding.place;
      return {
        ...finding,
        place: { ...finding.place, path: path && posix.join(prefix, path) },
      };
    });
    const unread = [...project.failedReads].map(
      reason => `${PROGRAM}: Some checks were passed over: ${reason}`,
    );
    return {
      ...report({ ...verdict, top, findings }),
      stderr: asLines(unread),
    };
  },
};
