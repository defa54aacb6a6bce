import { isEqual } from 'lodash';
import { YamlFile } from '../yaml/readYaml';
import { parentOf } from './paths';
import { FileEdits, Listing, Snapshot } from './Snapshot';

interface Result {
  value: unknown;
  /** The last for which the value is known to be right. */
  snapshot: Snapshot;
  /** The files that it read or looked for, and the folders that it listed. */
  inputs: Set<string>;
  given: unknown;
  /** How many commits it has outlived. */
  age: number;
}

type Results = Map<string, Result>;

/** Nothing tells that a key will not be asked for again, so each result lapses in the end. */
const MOST_COMMITS = 200;

const listingOf = (directory: string) => `${directory}/`;
const renderingOf = (key: string) => `\0${key}`;

/** The files and listings that differ between two snapshots, given the paths that may. */
function changedInputs(
  from: Snapshot,
  to: Snapshot,
  paths: string[],
): Set<string> {
  const changed = new Set<string>();
  const noteParentOf = (path: string) => {
    const parent = parentOf(path);
    if (!changed.has(listingOf(parent))) {
      changed.add(listingOf(parent));
      if (from.isDirectory(parent) !== to.isDirectory(parent)) {
        noteParentOf(parent);
      }
    }
  };
  for (const path of paths) {
    const [before, after] = [from.read(path), to.read(path)];
    if (before !== after) {
      changed.add(path);
      if (before === undefined || after === undefined) {
        noteParentOf(path);
      }
    }
  }
  return changed;
}

function overlap(a: Set<string>, b: Set<string>): boolean {
  if (a.size > b.size) {
    return overlap(b, a);
  }
  for (const item of a) {
    if (b.has(item)) {
      return true;
    }
  }
  return false;
}

/**
 * A snapshot that remembers what each computation read, so that after an edit
 * or a commit only the computations that read a changed file run again.
 */
export class TrackedFiles {
  #snapshot: Snapshot;
  /** All the snapshots in a series of edits share one set of results. */
  readonly #results: Results;
  /** After an edit, the results from before the first. They are only read. */
  readonly #unedited?: Results;
  /** By the snapshot from which they differ. */
  readonly #changes = new WeakMap<Snapshot, Set<string>>();
  #premises?: unknown;
  /** Those of the computation that is running. */
  #inputs?: Set<string>;

  constructor(
    snapshot: Snapshot,
    results: Results = new Map(),
    unedited?: Results,
  ) {
    this.#snapshot = snapshot;
    this.#results = results;
    this.#unedited = unedited;
  }

  get snapshot(): Snapshot {
    return this.#snapshot;
  }

  /**
   * Moves on to another commit, and to other renderings under these keys. It
   * moves in place, since a result that is kept must not keep its commit alive.
   */
  advance(snapshot: Snapshot, renderings: string[]): void {
    const last = this.#snapshot;
    const paths = snapshot === last ? [] : snapshot.changedSince(last);
    const changed = changedInputs(last, snapshot, paths);
    renderings.forEach(key => changed.add(renderingOf(key)));
    for (const [key, result] of this.#results) {
      result.snapshot = snapshot;
      result.age += Number(snapshot !== last);
      if (result.age > MOST_COMMITS || overlap(changed, result.inputs)) {
        this.#results.delete(key);
      }
    }
    this.#snapshot = snapshot;
  }

  /** Says what every computation may depend on besides the files. If that has changed, all run again. */
  assume(premises: unknown): void {
    if (!isEqual(premises, this.#premises)) {
      this.#results.clear();
    }
    this.#premises = premises;
  }

  /** Notes that the running computation looked for a chart's rendering. */
  useRendering(key: string): void {
    this.#inputs?.add(renderingOf(key));
  }

  with(edits: FileEdits): TrackedFiles {
    const snapshot = this.snapshot.with(edits);
    return this.#unedited
      ? new TrackedFiles(snapshot, this.#results, this.#unedited)
      : new TrackedFiles(snapshot, new Map(), this.#results);
  }

  read(path: string): string | undefined {
    this.#inputs?.add(path);
    return this.snapshot.read(path);
  }

  yaml(path: string): YamlFile | undefined {
    this.#inputs?.add(path);
    return this.snapshot.yaml(path);
  }

  list(directory: string): Listing {
    this.#inputs?.add(listingOf(directory));
    return this.snapshot.list(directory);
  }

  isDirectory(path: string): boolean {
    this.#inputs?.add(listingOf(path));
    return this.snapshot.isDirectory(path);
  }

  /**
   * `compute` may depend only on the key, the premises and what it reads from
   * here. An outermost computation may also depend on data that it is `given`.
   */
  remember<T>(key: string, compute: () => T, given?: unknown): T {
    const own = this.#results.get(key);
    const known = [own, this.#unedited?.get(key)].find(
      each => each && this.#holds(each) && isEqual(each.given, given),
    );
    // A plan on many clusters makes many edits, and each then needs only one look.
    if (known && known.snapshot !== this.snapshot && known === (own ?? known)) {
      this.#results.set(key, { ...known, snapshot: this.snapshot });
    }
    const result = known ?? this.#run(key, compute, given);
    if (this.#inputs) {
      result.inputs.forEach(input => this.#inputs!.add(input));
    }
    return result.value as T;
  }

  #run(key: string, compute: () => unknown, given: unknown): Result {
    const outer = this.#inputs;
    const inputs = new Set<string>();
    this.#inputs = inputs;
    try {
      const result = {
        value: compute(),
        snapshot: this.snapshot,
        inputs,
        given,
        age: 0,
      };
      this.#results.set(key, result);
      return result;
    } finally {
      this.#inputs = outer;
    }
  }

  #holds({ snapshot, inputs }: Result): boolean {
    if (snapshot === this.snapshot) {
      return true;
    }
    const changed =
      this.#changes.get(snapshot) ??
      changedInputs(snapshot, this.snapshot, [
        ...snapshot.edits.keys(),
        ...this.snapshot.edits.keys(),
      ]);
    this.#changes.set(snapshot, changed);
    return !overlap(changed, inputs);
  }
}
