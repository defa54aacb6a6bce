import { stringifyObjectRef } from '@operator-onboarding/backstage-plugin-operators-common';
import {
  FileEdits,
  inventoryOf,
  Repository,
  Subject,
} from '@operator-onboarding/backstage-plugin-operators-core';
import { compact, differenceBy, uniq } from 'lodash';
import { TaskContext } from '../TaskContext';

/** An operator or a workload in Git. `operator` is that of a workload, and `paths` are the files that declare it. */
export type Resident = Pick<Subject, 'type' | 'cluster' | 'name'> & {
  operator?: string;
  paths: string[];
};

function residentsOf(
  repository: Repository,
  cluster: string,
  { recipes }: TaskContext,
): Resident[] {
  if (!repository.cluster(cluster)) {
    return [];
  }
  const { operators, otherInstalls, workloads, otherResources } = inventoryOf(
    repository,
    cluster,
    recipes,
  );
  return [
    ...[...operators, ...otherInstalls].map((each): Resident => ({
      type: 'operator',
      cluster,
      name: each.name,
      paths: compact([
        each.declaredAt,
        each.versionAt,
        ...each.valueLayers.map(({ at }) => at),
      ]).map(({ path }) => path),
    })),
    ...[...workloads, ...otherResources].map((each): Resident => ({
      type: 'workload',
      cluster,
      name: stringifyObjectRef(each.ref),
      operator: each.operator?.name,
      paths: [each.primary, ...each.members].map(part => part.declaredAt.path),
    })),
  ];
}

/** Those of these subjects that Git already holds. */
export function residents(context: TaskContext, subjects: Subject[]) {
  return uniq(subjects.map(({ cluster }) => cluster))
    .flatMap(cluster => residentsOf(context.repository, cluster, context))
    .filter(({ cluster, name }) =>
      subjects.some(each => each.cluster === cluster && each.name === name),
    );
}

/** What a cluster would gain if a pull request's files were laid over the repository. */
export function residentsAdded(
  context: TaskContext,
  { cluster, edits }: { cluster: string; edits: FileEdits },
): Resident[] {
  const { repository } = context;
  return differenceBy(
    residentsOf(repository.with(edits), cluster, context),
    residentsOf(repository, cluster, context),
    'name',
  );
}
