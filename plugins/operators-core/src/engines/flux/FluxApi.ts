import { KubernetesObject } from '@operator-onboarding/backstage-plugin-operators-common';
import { omit } from 'lodash';
import { Facts } from '../../base/facts';
import { KINDS } from '../../base/kinds';
import {
  ApiKind,
  apiVersionOf,
  isKind,
  versionOfObject,
} from '../../base/objects';
import { mappingsIn } from '../../repository/fields';
import { Cluster } from '../../repository/types';
import { engineCrd } from '../engines';

/** A release of Flux as one number: 2.3 is 203, and 0.18 is 18. */
type FluxRelease = number;

interface ApiHistory {
  kind: ApiKind;
  /** The release that brought each version, the newest first. */
  versions: Record<string, FluxRelease>;
  /** Of the fields that we write, those that came later: the release, and the oldest version with it. */
  fields: Record<string, [FluxRelease, string]>;
}

const HISTORIES: ApiHistory[] = [
  {
    kind: KINDS.kustomization,
    versions: { v1: 200, v1beta2: 18, v1beta1: 1 },
    fields: {
      wait: [18, 'v1beta2'],
      commonMetadata: [200, 'v1beta2'],
      healthCheckExprs: [205, 'v1'],
    },
  },
  {
    kind: KINDS.helmRelease,
    versions: { v2: 203, v2beta2: 202, v2beta1: 1 },
    fields: { chartRef: [203, 'v2beta2'], commonMetadata: [207, 'v2'] },
  },
  {
    kind: KINDS.gitRepository,
    versions: { v1: 200, v1beta2: 28, v1beta1: 1 },
    fields: {},
  },
  {
    kind: KINDS.helmRepository,
    versions: { v1: 203, v1beta2: 28, v1beta1: 1 },
    fields: { type: [31, 'v1beta2'] },
  },
  {
    kind: KINDS.ociRepository,
    versions: { v1: 206, v1beta2: 32 },
    fields: {},
  },
];

const historyOf = ({ kind }: { kind: string }) =>
  HISTORIES.find(history => history.kind.kind === kind)!;

/**
 * The versions and fields that a cluster's Flux takes. Its CRDs tell, live or in
 * Git. Without them, the versions that its objects use bound its release.
 */
export class FluxApi {
  readonly #cluster: Cluster;
  readonly #facts?: Facts;
  readonly #objects: KubernetesObject[];

  constructor(cluster: Cluster, facts?: Facts) {
    this.#cluster = cluster;
    this.#facts = facts;
    this.#objects = [...cluster.objects, ...cluster.units].flatMap(
      ({ ref, object }) => (object && /fluxcd/.test(ref.group) ? object : []),
    );
  }

  /** The newest version that the cluster is known to take. */
  version(kind: { kind: string }): string | undefined {
    const history = historyOf(kind);
    const served = this.#served(history);
    const known = Object.keys(history.versions);
    if (served) {
      return known.find(name => served.some(each => each.name === name));
    }
    const release = this.#likelyRelease();
    return (
      this.#used(history)[0] ??
      known.find(name => history.versions[name] <= release)
    );
  }

  /** Whether a version of a kind has a field in its spec. */
  has(
    kind: { kind: string },
    field: string,
    version = this.version(kind),
  ): boolean {
    const history = historyOf(kind);
    if (!version || !history.fields[field]) {
      return version !== undefined;
    }
    const [release, since] = history.fields[field];
    const served = this.#served(history);
    const properties = served?.find(({ name }) => name === version)?.schema
      ?.openAPIV3Schema?.properties?.spec?.properties;
    return properties
      ? field in properties
      : history.versions[version] >= history.versions[since] &&
          (served !== undefined || this.#release() >= release);
  }

  /** As {@link has}, without taking a Flux of unknown release to be current. */
  surelyHas(kind: { kind: string }, field: string): boolean {
    const isKnown =
      this.#served(historyOf(kind)) !== undefined || this.#release() < Infinity;
    return isKnown && this.has(kind, field);
  }

  /** An object in the cluster's version, and the fields that it had to do without. */
  adapt(object: KubernetesObject): {
    object: KubernetesObject;
    dropped: string[];
  } {
    const { kind } = historyOf(object);
    const version = this.version(kind) ?? kind.version;
    const dropped = Object.keys(object.spec).filter(
      field => !this.has(kind, field, version),
    );
    return {
      object: {
        ...object,
        apiVersion: apiVersionOf({ ...kind, version }),
        spec: omit(object.spec, dropped),
      },
      dropped,
    };
  }

  #served({ kind }: ApiHistory) {
    const crd = engineCrd(this.#cluster, kind, this.#facts);
    return crd && mappingsIn(crd.spec?.versions).filter(each => each.served);
  }

  #used({ kind, versions }: ApiHistory): string[] {
    const used = this.#objects
      .filter(object => isKind(object, kind))
      .map(versionOfObject);
    return Object.keys(versions).filter(name => used.includes(name));
  }

  #pinnedRelease(): FluxRelease | undefined {
    const pinned = this.#objects.find(({ kind }) => kind === 'FluxInstance')
      ?.spec?.distribution?.version;
    const [, minor] = /^v?2\.(\d+)/.exec(`${pinned}`) ?? [];
    return minor ? 200 + Number(minor) : undefined;
  }

  /**
   * The last release in which no version in use had a successor. New releases drop
   * old versions, so a kind that is not in use yet must not get an older one than that.
   */
  #likelyRelease(): FluxRelease {
    const successors = HISTORIES.flatMap(history => {
      const [used] = this.#used(history);
      return Object.values(history.versions).filter(
        release => release > history.versions[used],
      );
    });
    return (
      this.#pinnedRelease() ??
      Math.max(this.#release(), Math.min(...successors) - 1)
    );
  }

  /** The oldest release that Flux can be. With no beta in use, it is taken to be current. */
  #release(): FluxRelease {
    const pinned = this.#pinnedRelease();
    if (pinned) {
      return pinned;
    }
    const newest = HISTORIES.flatMap(history =>
      this.#used(history)
        .slice(0, 1)
        .map(name => ({ name, release: history.versions[name] })),
    );
    return newest.some(({ name }) => name.includes('beta'))
      ? Math.max(...newest.map(({ release }) => release))
      : Infinity;
  }
}
