import {
  GroupKind,
  KubernetesObject,
  ObjectRef,
  refOf,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { KINDS } from '../base/kinds';
import { ApiKind, sameKind } from '../base/objects';
import { ReadFailure, ServedKind } from '../base/reads';
import { HealthRules } from './HealthRules';
import { Judgement, missing, unknown } from './judgement';
import { Live, Lookup, Selection, valuesOf } from './Live';

/** An object that was looked for on a cluster, and how it is doing. */
export interface Observed extends Judgement {
  ref: ObjectRef;
  seenBy: Observer;
  object?: KubernetesObject;
  failure?: ReadFailure;
}

/** The clusters on which a chain is traced. */
export interface Observers {
  /** The cluster where the engine runs. */
  control: Observer;
  /** The cluster where the subject runs. Only under Nova is it another. */
  target: Observer;
  /** The head of the repository that deploys to the cluster, where one does. */
  commit?: string;
}

type NoAnswer = Exclude<Lookup<unknown>, { status: 'ok' }>;

/** Finds and judges objects on one cluster, at one moment. */
export class Observer {
  readonly live: Live;
  readonly rules: HealthRules;
  readonly now: number;
  /** The cluster's name in the Kubernetes plugin. */
  readonly cluster?: string;
  // Kept because a cluster's workloads share their source, their parents and their operator.
  readonly #observed = new Map<string, Observed>();

  constructor(live: Live, rules: HealthRules, now: number, cluster?: string) {
    this.live = live;
    this.rules = rules;
    this.now = now;
    this.cluster = cluster;
  }

  /** Where a kind is served: at the version given, or else at the preferred one. */
  served(kind: GroupKind, version?: string): Lookup<ServedKind> {
    for (const wanted of version ? [version, undefined] : [undefined]) {
      const kinds = this.live.kinds(kind.group, wanted);
      const value = valuesOf(kinds).find(entry => sameKind(entry, kind));
      if (value) {
        return { status: 'ok', value };
      }
      if (kinds.status !== 'ok' && kinds.status !== 'absent') {
        return kinds;
      }
    }
    return { status: 'absent' };
  }

  /** The version and the plural of a kind, where they are known without API discovery. */
  known(kind: GroupKind): ApiKind | undefined {
    return (
      Object.values(KINDS).find(entry => sameKind(entry, kind)) ??
      this.rules.recipes.kind(kind)?.kind
    );
  }

  /** Asks at the expected version first, which spares a round when all is well. */
  select(
    kind: GroupKind,
    selection: Selection,
    version?: string,
  ): Lookup<KubernetesObject[]> {
    const known = this.known(kind);
    const expected = known && { ...known, version: version ?? known.version };
    const first = expected && this.live.objects(expected, selection);
    if (first && first.status !== 'absent') {
      return first;
    }
    const served = this.served(kind, expected?.version ?? version);
    if (served.status !== 'ok') {
      return served;
    }
    const namespace = served.value.namespaced ? selection.namespace : undefined;
    return this.live.objects(served.value, { ...selection, namespace });
  }

  observe(target: ObjectRef, version?: string): Observed {
    const { group, kind, namespace, name } = target;
    const key = `${group}/${version}/${kind}/${namespace}/${name}`;
    let observed = this.#observed.get(key);
    if (!observed) {
      const found = this.select(target, { namespace, name }, version);
      const ref = { group, kind, ...(namespace && { namespace }), name };
      observed =
        found.status === 'ok'
          ? this.judge(found.value[0])
          : this.unanswered(ref, found);
      this.#observed.set(key, observed);
    }
    return observed;
  }

  /** A list that cannot be read gives one entry that says so. */
  observeAll({ group, kind }: GroupKind, selection: Selection): Observed[] {
    const found = this.select({ group, kind }, selection);
    if (found.status === 'ok' || found.status === 'absent') {
      return valuesOf(found).map(object => this.judge(object));
    }
    const { namespace } = selection;
    return [this.unanswered({ group, kind, namespace, name: '' }, found)];
  }

  judge(object: KubernetesObject): Observed {
    return { ...this.note(refOf(object), this.rules.judge(object)), object };
  }

  /** Records a judgement that was made elsewhere. */
  note(ref: ObjectRef, judgement: Judgement): Observed {
    return { ...judgement, ref, seenBy: this };
  }

  unanswered(ref: ObjectRef, lookup: NoAnswer): Observed {
    if (lookup.status === 'absent') {
      const reason = 'It is not on the cluster.';
      return this.note(ref, missing(reason, { cause: 'not-found' }));
    }
    const failure: ReadFailure =
      lookup.status === 'pending'
        ? { status: 'unreachable', message: 'It was not read in time.' }
        : lookup;
    const judgement = unknown(failure.message, { cause: 'not-read' });
    return { ...this.note(ref, judgement), failure };
  }

  hasLasted(since: string | undefined, minutes: number): boolean {
    return this.now - Date.parse(since ?? '') > minutes * 60_000;
  }
}
