import { JsonValue } from '@backstage/types';
import {
  KubernetesObject,
  stringifyObjectRef,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { isEmpty, isEqual, sortBy } from 'lodash';
import { error, Refusal } from '../../base/findings';
import { requireManifest } from '../../repository/helm/buildChart';
import { DeployedObject } from '../../repository/types';
import { lineOf, setValue } from '../../yaml/editYaml';
import { getAt, setAt, toPointer } from '../../yaml/pointer';
import { ClusterDraft } from '../ClusterDraft';
import { builtOf } from '../edit/amendPatch';
import { Attempt, EditScope, firstThatFits } from '../edit/attempts';
import { bystanderOf, setField, steeringObjectsOf } from '../edit/editObject';
import { manifestOf } from '../edit/manifestOf';
import { carrierOf } from '../privileges/ExemptChange';
import { containersOf, EnvVar } from './containers';

export const ANNOTATIONS_AT = '/metadata/annotations';

export const annotationAt = (key: string): string =>
  ANNOTATIONS_AT + toPointer([key]);

/** As `setValue`, but `null` leaves a bare key, which is how people write it. */
export const setAsWritten: typeof setValue = (text, document, at, value) => {
  const edited = setValue(text, document, at, value);
  const line = value === null && lineOf(edited, document, at);
  return edited
    .split('\n')
    .map((each, index) =>
      index + 1 === line ? each.replace(/^( *\w+:) null(?=\s|$)/, '$1') : each,
    )
    .join('\n');
};

/** One app, on its way to gaining or losing a connection. */
export class AppEdit {
  readonly draft: ClusterDraft;
  readonly deployed: DeployedObject;
  readonly #scope: EditScope;

  constructor(
    draft: ClusterDraft,
    deployed: DeployedObject,
    clusters: string[],
  ) {
    this.draft = draft;
    // An earlier edit may have moved its patches.
    this.deployed = draft.cluster.find(deployed.ref)!;
    this.#scope = { clusters, objects: [deployed.ref] };
  }

  refusal(why: string): Refusal {
    const { ref, declaredAt } = this.deployed;
    return new Refusal(
      error(
        'app-not-edited',
        `The ${ref.kind} \`${ref.name}\` cannot be edited here: ${why}.`,
        'Edit it by hand.',
        { path: declaredAt.path, object: stringifyObjectRef(ref) },
      ),
    );
  }

  /** Edits the unit that applies the app. */
  readonly setOn = (
    ref: DeployedObject['ref'],
    pointer: string,
    value: JsonValue | undefined,
  ): void => setField(this.draft, ref, pointer, value, this.#scope);

  /** A container's name as files spell it, before Flux fills in its variables. */
  writtenName(name: string): string {
    const index = containersOf(this.deployed.object).findIndex(
      container => container.name === name,
    );
    return containersOf(builtOf(this.deployed))[index]?.name ?? name;
  }

  get manifest(): KubernetesObject {
    const manifest = manifestOf(this.draft, this.deployed);
    if (!manifest) {
      throw this.refusal(`${this.deployed.declaredAt.path} generates it`);
    }
    return manifest.object;
  }

  /** Where the manifest has a container's variables, and those that it has. */
  envInManifest(name: string): { pointer: string; env: EnvVar[] } {
    const container = containersOf(this.manifest).find(
      each => each.name === this.writtenName(name),
    );
    if (!container) {
      throw this.refusal(`its manifest has no container \`${name}\``);
    }
    return { pointer: `${container.pointer}/env`, env: container.env };
  }

  setInManifest(pointer: string, value: unknown): void {
    const { path, document } = this.deployed.declaredAt;
    const at = manifestOf(this.draft, this.deployed)!.pointer + pointer;
    this.draft.edit(path, text => setAsWritten(text, document, at, value));
  }

  /**
   * Keeps the first attempt after which the model shows the containers with
   * these variables, the annotation there or gone, and nothing else changed.
   */
  settle(
    attempts: Attempt[],
    wanted: {
      key: string;
      annotated: boolean;
      env(container: string, now: EnvVar[]): EnvVar[];
    },
  ): void {
    const { draft, deployed } = this;
    const { ref, object, unit, declaredAt } = deployed;
    requireManifest(declaredAt, `the ${ref.kind} \`${ref.name}\``);
    if (object.sops) {
      throw this.refusal(`${declaredAt.path} is encrypted`);
    }
    const at = annotationAt(wanted.key);
    // A patch puts its variables first, so their order is no difference.
    const essence = (
      app: KubernetesObject,
      envOf = (_: string, env: EnvVar[]) => env,
    ) =>
      containersOf(app).reduce(
        (rest, { name, pointer, env }) =>
          setAt(rest, `${pointer}/env`, sortBy(envOf(name, env), 'name')),
        setAt(
          setAt(app, ANNOTATIONS_AT, { ...app.metadata.annotations }),
          at,
          undefined,
        ),
      );
    const expected = essence(object, wanted.env);
    const before = draft.cluster;
    const proved = (attempt: Attempt) => () => {
      attempt();
      const after = draft.cluster.find(ref)?.object;
      if (
        !after ||
        !isEqual(essence(after), expected) ||
        isEmpty(getAt(after, at)) === wanted.annotated
      ) {
        throw this.refusal('a patch has a say in its containers');
      }
      const meant = [ref, ...steeringObjectsOf(unit)];
      const other = bystanderOf(before, draft.cluster, meant);
      if (other) {
        throw this.refusal(
          `\`${stringifyObjectRef(other.ref)}\` would change with it`,
        );
      }
    };
    draft.plan.asExempt(
      () => firstThatFits(draft, attempts.map(proved), this.#scope),
      carrierOf(deployed),
    );
  }
}
