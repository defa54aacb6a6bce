import {
  KubernetesObject,
  ObjectRef,
  refOf,
  stringifyObjectRef,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { KINDS } from '../../base/kinds';
import { isKind, sameRef } from '../../base/objects';
import { Fields } from '../../yaml/pointer';
import { mappingsIn, textOf } from '../fields';
import { sameGitUrl } from '../gitUrls';
import { joinPath, parentOf } from '../paths';
import { Revision } from '../revisions';
import { repositoryTree } from '../SourceTree';
import { Surroundings } from '../Surroundings';
import { DeployedObject, LocalSource } from '../types';
import { artifactTree, LocalTree } from './artifactTree';
import { ignoreRules } from './ignoreRules';

interface Bootstrap {
  ref: ObjectRef;
  url?: string;
  revision?: Revision;
  artifactRoot?: string;
}

const ARTIFACT_GENERATOR = {
  group: 'source.extensions.fluxcd.io',
  kind: 'ArtifactGenerator',
};

/** The source that a `sourceRef` or a `chartRef` in some namespace names. */
export function sourceRefOf(
  reference: Fields | undefined,
  namespace?: string,
): ObjectRef {
  return {
    group: KINDS.gitRepository.group,
    kind: textOf(reference?.kind) ?? KINDS.gitRepository.kind,
    namespace: textOf(reference?.namespace) ?? namespace,
    name: textOf(reference?.name) ?? '',
  };
}

/** The Flux source that an object such as a Kustomization or a HelmRelease reads. */
export function sourceReadBy({
  object,
  ref,
}: Pick<DeployedObject, 'object' | 'ref'>): ObjectRef | undefined {
  const { sourceRef, chartRef, chart } = object.spec ?? {};
  const reference = sourceRef ?? chartRef ?? chart?.spec?.sourceRef;
  return reference && sourceRefOf(reference, ref.namespace);
}

/** The revision that a Flux source follows, by Flux's order of precedence. */
export function revisionOf(
  source: KubernetesObject | undefined,
): string | undefined {
  const { commit, digest, name, semver, tag, branch } = source?.spec?.ref ?? {};
  return textOf(commit ?? digest ?? name ?? semver ?? tag ?? branch);
}

/** The artifacts that an object generates, where it is an ArtifactGenerator. */
export function artifactsOf({ object, ref }: DeployedObject) {
  const artifacts = isKind(object, ARTIFACT_GENERATOR)
    ? object.spec?.artifacts
    : [];
  return mappingsIn(artifacts).map(artifact => ({
    artifact,
    ref: sourceRefOf(
      { kind: KINDS.externalArtifact.kind, name: artifact.name },
      ref.namespace,
    ),
  }));
}

/** The repository as a Flux source holds it: without what its rules ignore. */
export function gitTree(
  { files, ignoreFiles }: Surroundings,
  ignore = '',
): LocalTree {
  const texts = [
    ...ignoreFiles.map(path => ({
      directory: parentOf(path),
      text: files.read(path) ?? '',
    })),
    { directory: '', text: ignore },
  ];
  const id = JSON.stringify(texts);
  const ignores = files.remember(`ignore\0${id}`, () => ignoreRules(texts));
  const all = repositoryTree(files);
  return {
    ...all,
    id,
    locate: path => (all.locate(path) && !ignores(path) ? path : undefined),
    pathOf: path =>
      ignores(
        /\.ya?ml$/.test(path) ? path : joinPath(path, 'kustomization.yaml'),
      )
        ? undefined
        : path,
    list(directory) {
      const listing = all.list(directory);
      return {
        ...listing,
        files: listing.files.filter(path => !ignores(path)),
      };
    },
  };
}

/** The Flux sources of a cluster, and what each holds of this repository. */
export class FluxSources {
  readonly #surroundings: Surroundings;
  readonly #bootstrap: Bootstrap;
  readonly #declared = new Map<
    string,
    { ref: ObjectRef; by?: DeployedObject; artifact?: Fields }
  >();
  /** The live cluster's sources, which count where Git does not declare them. */
  readonly #live: Map<string, KubernetesObject>;
  readonly #trees = new Map<string, LocalTree>();

  constructor(
    surroundings: Surroundings,
    bootstrap: Bootstrap,
    live: KubernetesObject[] = [],
  ) {
    this.#live = new Map(
      live.map(source => [stringifyObjectRef(refOf(source)), source]),
    );
    this.#surroundings = surroundings;
    this.#bootstrap = bootstrap;
    this.#declared.set(stringifyObjectRef(bootstrap.ref), {
      ref: bootstrap.ref,
    });
  }

  add(by: DeployedObject): void {
    const sources =
      by.ref.group === KINDS.gitRepository.group
        ? [{ ref: by.ref }]
        : artifactsOf(by);
    for (const source of sources) {
      this.#declared.set(stringifyObjectRef(source.ref), { ...source, by });
      this.#trees.delete(stringifyObjectRef(source.ref));
    }
  }

  has(ref: ObjectRef): boolean {
    return this.#declared.has(stringifyObjectRef(ref));
  }

  treeOf(ref: ObjectRef): LocalTree | undefined {
    const key = stringifyObjectRef(ref);
    const tree = this.#trees.get(key) ?? this.#open(ref);
    if (tree) {
      this.#trees.set(key, tree);
    }
    return tree;
  }

  local(): LocalSource[] {
    const refs = [
      ...[...this.#declared.values()].map(({ ref }) => ref),
      ...[...this.#live.values()].map(refOf).filter(ref => !this.has(ref)),
    ];
    return refs.flatMap(ref => {
      const tree = this.treeOf(ref);
      return tree ? [{ ref, ...this.originOf(ref), pathOf: tree.pathOf }] : [];
    });
  }

  /** Where a source fetches from. */
  originOf(ref: ObjectRef): { url?: string; revision?: string } {
    const source = this.manifestOf(ref);
    const { url, revision } = this.#bootstrap;
    return !source && sameRef(ref, this.#bootstrap.ref)
      ? { url, revision: revision?.name }
      : { url: textOf(source?.spec?.url), revision: revisionOf(source) };
  }

  manifestOf(ref: ObjectRef): KubernetesObject | undefined {
    const key = stringifyObjectRef(ref);
    return this.#declared.get(key)?.by?.object ?? this.#live.get(key);
  }

  #open(ref: ObjectRef): LocalTree | undefined {
    const { by, artifact } = this.#declared.get(stringifyObjectRef(ref)) ?? {};
    if (by && artifact) {
      return artifactTree(artifact, alias => {
        const source = mappingsIn(by.object.spec.sources).find(
          each => each.alias === alias,
        );
        return source && source.kind !== KINDS.externalArtifact.kind
          ? this.treeOf(sourceRefOf(source, ref.namespace))
          : undefined;
      });
    }
    const source = this.manifestOf(ref);
    const { ref: bootstrap, artifactRoot } = this.#bootstrap;
    if (!sameRef(ref, bootstrap) && !(source && this.#isThisBranch(source))) {
      return undefined;
    }
    const whole = gitTree(this.#surroundings, textOf(source?.spec?.ignore));
    const copy = [{ from: `@git/${artifactRoot}/**`, to: '@artifact/' }];
    return artifactRoot && ref.kind === bootstrap.kind
      ? artifactTree({ copy }, () => whole)
      : whole;
  }

  /** Whether a source holds this repository, at whichever revision. */
  isRepository(source: KubernetesObject): boolean {
    const url = textOf(source.spec?.url) ?? '';
    return (
      (isKind(source, KINDS.gitRepository) &&
        this.#surroundings.identity.isRepository(url)) ||
      (source.kind === this.#bootstrap.ref.kind &&
        sameGitUrl(url, this.#bootstrap.url ?? '-'))
    );
  }

  #isThisBranch(source: KubernetesObject): boolean {
    const { identity } = this.#surroundings;
    return (
      this.isRepository(source) &&
      identity.following(this.#bootstrap.revision).isBranch(revisionOf(source))
    );
  }
}
