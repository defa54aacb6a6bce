import { memoize, sumBy, union } from 'lodash';
import { readAsBuilt } from '../yaml/readAsBuilt';
import { YamlFile } from '../yaml/readYaml';
import { parentOf } from './paths';

/** New text by path. `undefined` deletes the file. */
export type FileEdits = ReadonlyMap<string, string | undefined>;

export interface Listing {
  files: string[];
  directories: string[];
}

/** By folder. */
type Listings = Map<string, Listing>;

/** The files of a commit. */
interface Tree {
  files: ReadonlyMap<string, string>;
  parsed: Map<string, YamlFile>;
  listings?: Listings;
  characters?: number;
}

/** What the snapshots in one series of edits share, so that a plan may keep thousands of them. */
interface Series {
  parse(text: string): YamlFile;
  /** The paths that any of them has added. One that another lacks is left out when it lists a folder. */
  added: Set<string>;
  listings: Listings;
}

function addTo(listings: Listings, type: keyof Listing, path: string): void {
  const parent = parentOf(path);
  if (!listings.has(parent)) {
    listings.set(parent, { files: [], directories: [] });
    if (parent) {
      addTo(listings, 'directories', parent);
    }
  }
  listings.get(parent)![type].push(path);
}

function listingsOf(paths: Iterable<string>): Listings {
  const listings: Listings = new Map();
  for (const path of paths) {
    addTo(listings, 'files', path);
  }
  return listings;
}

/**
 * A repository's files at one commit, with any edits laid over them. Paths
 * start at the root, which is `''`. Edited snapshots share their origin's
 * files and parsed documents, so an edit costs nothing for the rest.
 */
export class Snapshot {
  static of(commit: string, files: ReadonlyMap<string, string>): Snapshot {
    return new Snapshot(commit, { files, parsed: new Map() });
  }

  readonly commit: string;
  /** All that differs from the commit. */
  readonly edits: FileEdits;
  readonly #tree: Tree;
  readonly #series?: Series;

  private constructor(
    commit: string,
    tree: Tree,
    edits: FileEdits = new Map(),
    series?: Series,
  ) {
    this.commit = commit;
    this.edits = edits;
    this.#tree = tree;
    this.#series = series;
  }

  /** The length of all the commit's text, without the edits. */
  get characters(): number {
    this.#tree.characters ??= sumBy([...this.#tree.files.values()], 'length');
    return this.#tree.characters;
  }

  read(path: string): string | undefined {
    return this.edits.has(path)
      ? this.edits.get(path)
      : this.#tree.files.get(path);
  }

  has(path: string): boolean {
    return this.read(path) !== undefined;
  }

  /** The file's documents. They are shared between callers: never change one. */
  yaml(path: string): YamlFile | undefined {
    const text = this.read(path);
    if (text === undefined) {
      return undefined;
    }
    if (this.edits.has(path)) {
      return this.#series!.parse(text);
    }
    const parsed = this.#tree.parsed.get(path) ?? readAsBuilt(text);
    this.#tree.parsed.set(path, parsed);
    return parsed;
  }

  paths(): string[] {
    if (this.edits.size === 0) {
      return [...this.#tree.files.keys()];
    }
    const added = [...this.edits.keys()].filter(
      path => !this.#tree.files.has(path),
    );
    return [...this.#tree.files.keys(), ...added].filter(path =>
      this.has(path),
    );
  }

  /** The full paths of a folder's children, sorted. */
  list(directory: string): Listing {
    const listings = this.#listingsOf(directory);
    const children = (type: keyof Listing) =>
      union(...listings.map(listing => listing?.[type])).sort();
    return {
      files: children('files').filter(path => this.has(path)),
      directories: children('directories').filter(path =>
        this.isDirectory(path),
      ),
    };
  }

  /** As in Git, a folder exists only while it holds a file, at any depth. */
  isDirectory(directory: string): boolean {
    return this.#listingsOf(directory).some(
      listing =>
        listing?.files.some(path => this.has(path)) ||
        listing?.directories.some(path => this.isDirectory(path)),
    );
  }

  with(edits: FileEdits): Snapshot {
    const merged = new Map(this.edits);
    const series: Series = this.#series ?? {
      parse: memoize(readAsBuilt),
      added: new Set(),
      listings: new Map(),
    };
    for (const [path, text] of edits) {
      const committed = this.#tree.files.get(path);
      if (text === committed) {
        merged.delete(path);
      } else {
        merged.set(path, text);
      }
      if (committed === undefined && !series.added.has(path)) {
        series.added.add(path);
        addTo(series.listings, 'files', path);
      }
    }
    return new Snapshot(this.commit, this.#tree, merged, series);
  }

  /**
   * Another commit of the same repository. It shares the text and the parsed
   * documents of each unchanged file, and does not keep this snapshot alive.
   */
  next(commit: string, files: ReadonlyMap<string, string>): Snapshot {
    const last = this.#tree;
    const shared = new Map<string, string>();
    const parsed = new Map<string, YamlFile>();
    let samePaths = files.size === last.files.size;
    for (const [path, text] of files) {
      const known = last.files.get(path);
      samePaths &&= known !== undefined;
      shared.set(path, known === text ? known : text);
      const documents = known === text && last.parsed.get(path);
      if (documents) {
        parsed.set(path, documents);
      }
    }
    const listings = samePaths ? last.listings : undefined;
    return new Snapshot(commit, { files: shared, parsed, listings });
  }

  /** The paths that were added or removed since another snapshot, or whose text differs. */
  changedSince(other: Snapshot): string[] {
    const [own, others] = [this.paths(), other.paths()];
    const changed = own.filter(path => this.read(path) !== other.read(path));
    const added = changed.filter(path => !other.has(path));
    // Most commits remove nothing, and the counts tell that without a second search.
    return own.length - added.length === others.length
      ? changed
      : [...changed, ...others.filter(path => !this.has(path))];
  }

  #listingsOf(directory: string) {
    this.#tree.listings ??= listingsOf(this.#tree.files.keys());
    return [
      this.#tree.listings.get(directory),
      this.#series?.listings.get(directory),
    ];
  }
}
