import { NotFoundError } from '@backstage/errors';
import {
  Finding,
  KubernetesObject,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { isEqual } from 'lodash';
import { Facts } from '../base/facts';
import { error, Refusal } from '../base/findings';
import { refreshesRetries } from '../engines/argocd/argoRelease';
import { FluxApi } from '../engines/flux/FluxApi';
import { Snapshot } from '../repository/Snapshot';
import { Cluster, DocumentPlace, Repository } from '../repository/types';
import { SecretValues } from '../secrets/types';
import { readYaml } from '../yaml/readYaml';
import { writeYaml } from '../yaml/writeYaml';
import { editFile } from './editFile';

/** The refusal for a name or a path that something else has. */
export function taken(what: string, path?: string): Refusal {
  return new Refusal(
    error(
      'place-taken',
      `${what} is already there, with other content.`,
      'Choose another name, or remove what is there if nothing uses it.',
      { path },
    ),
  );
}

export function clusterOf(repository: Repository, name: string): Cluster {
  const cluster = repository.cluster(name);
  if (!cluster) {
    throw new NotFoundError(`The repository has no cluster ${name}`);
  }
  return cluster;
}

/** The edits to one cluster's files, while they are being made. */
export class Draft {
  readonly before: Repository;
  /** The cluster before this draft's edits. */
  readonly cluster: Cluster;
  readonly edits = new Map<string, string | undefined>();
  readonly findings: Finding[] = [];
  /** The files whose values are to be filled in and encrypted, by path. */
  readonly encrypted: Record<string, SecretValues> = {};
  /** The paths in `encrypted` that the engine must decrypt. */
  readonly toDecrypt: string[] = [];
  /** The objects that the cluster must get from the new files. */
  readonly expected: KubernetesObject[] = [];
  readonly #facts?: Facts;
  #fluxApi?: FluxApi;
  #snapshot: Snapshot;
  #after?: Repository;

  constructor(repository: Repository, clusterName: string, facts?: Facts) {
    this.before = repository;
    this.#facts = facts;
    this.cluster = clusterOf(repository, clusterName);
    this.#snapshot = repository.snapshot;
  }

  get snapshot(): Snapshot {
    return this.#snapshot;
  }

  get fluxApi(): FluxApi {
    this.#fluxApi ??= new FluxApi(this.cluster, this.#facts);
    return this.#fluxApi;
  }

  get refreshesRetries(): boolean {
    return refreshesRetries(this.cluster, this.#facts);
  }

  get after(): Repository {
    this.#after ??= this.before.with(new Map(this.edits));
    return this.#after;
  }

  get clusterAfter(): Cluster {
    return clusterOf(this.after, this.cluster.name);
  }

  document({ path, document }: DocumentPlace): any {
    return this.#snapshot.yaml(path)?.documents[document];
  }

  write(path: string, text: string | undefined): void {
    if (text === this.#snapshot.read(path)) {
      return;
    }
    this.edits.set(path, text);
    if (text === this.before.snapshot.read(path)) {
      this.edits.delete(path);
    }
    this.#snapshot = this.#snapshot.with(new Map([[path, text]]));
    this.#after = undefined;
  }

  /** Whether the file is absent, or says the same in any formatting. */
  accepts(path: string, documents: unknown[]): boolean {
    const existing = this.#snapshot.yaml(path);
    return (
      !existing ||
      isEqual(existing.documents, readYaml(writeYaml(documents)).documents)
    );
  }

  /** Refuses where the file is there with other content. */
  create(path: string, documents: unknown[]): void {
    if (!this.accepts(path, documents)) {
      throw taken(`The file \`${path}\``, path);
    }
    if (!this.#snapshot.has(path)) {
      this.write(path, writeYaml(documents));
    }
  }

  edit(path: string, change: (text: string) => string): void {
    this.write(path, editFile(this.#snapshot, path, change));
  }
}
