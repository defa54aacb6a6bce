import { groupBy, isEqual, union } from 'lodash';
import {
  AppConnection,
  connectionsOn,
  stringifyConnection,
} from '../../inventory/appConnections';
import { Fields, getAt, setAt } from '../../yaml/pointer';
import { writeYaml } from '../../yaml/writeYaml';
import { Attempt } from '../edit/attempts';
import { patchListsOf, targetsOf } from '../edit/patchAttempts';
import { containersOf, EnvByContainer } from './containers';
import { annotationAt, ANNOTATIONS_AT, AppEdit } from './editApp';

/** The annotation's text, which notes the fields that are there but hold nothing. */
function noted(
  { deployed }: AppEdit,
  connection: AppConnection,
  found: Record<string, unknown>,
): string {
  const empty = Object.entries(found).flatMap(([field, value]) => {
    if (value === null) {
      return `${field}:null`;
    }
    return isEqual(value, []) || isEqual(value, {}) ? field : [];
  });
  // The connection that found a field empty may be the first to go.
  const inherited = connectionsOn(deployed.object).flatMap(each => each.empty);
  return stringifyConnection({ ...connection, empty: union(empty, inherited) });
}

function inManifest(
  edit: AppEdit,
  connection: AppConnection,
  added: EnvByContainer,
): void {
  const { manifest } = edit;
  const found = { annotations: getAt(manifest, ANNOTATIONS_AT) } as Fields;
  for (const [name, variables] of Object.entries(added)) {
    const { pointer, env } = edit.envInManifest(name);
    if (variables.length > 0) {
      found[`env.${name}`] = getAt(manifest, pointer);
      edit.setInManifest(pointer, [...env, ...variables]);
    }
  }
  edit.setInManifest(
    annotationAt(connection.key),
    noted(edit, connection, found),
  );
}

/** The patch that adds the variables. It lists the earlier containers too, or kustomize would reorder them. */
function mergePatch(edit: AppEdit, env: EnvByContainer): Fields {
  const { apiVersion, kind, metadata } = edit.deployed.object;
  const lists = groupBy(containersOf(edit.deployed.object), 'list');
  return Object.entries(lists).reduce<Fields>(
    (patch, [list, containers]) => {
      const listed = containers
        .slice(0, containers.findLastIndex(({ name }) => env[name]) + 1)
        .map(({ name }) => ({ name: edit.writtenName(name), env: env[name] }));
      return listed.length > 0 ? setAt(patch, list, listed) : patch;
    },
    { apiVersion, kind, metadata: { name: metadata.name } },
  );
}

/** Each connection has a patch of its own, which can be taken out whole. */
function inPatches(
  edit: AppEdit,
  connection: AppConnection,
  env: EnvByContainer,
): Attempt[] {
  const { draft, deployed } = edit;
  const { unit, via } = deployed;
  // With a schema of its own, kustomize may replace the lists that it should merge.
  const hasSchema = draft.cluster.kustomizations.some(
    file => file.unit === unit && file.content.openapi,
  );
  // A patch would make Argo CD take a plain folder for a kustomization.
  if (hasSchema || (unit.engine === 'argocd' && via.length === 0)) {
    return [];
  }
  return patchListsOf(edit).flatMap(({ path, add }) => {
    const [holder] = draft.repository.snapshot.yaml(path)?.documents ?? [];
    const text = noted(edit, connection, {
      patches: getAt(holder, '/patches'),
    });
    const body = setAt(
      mergePatch(edit, env),
      annotationAt(connection.key),
      text,
    );
    return targetsOf(edit).map(
      target => () => add({ target, patch: writeYaml([body]) }),
    );
  });
}

/**
 * Gives an app its variables: in its manifest or, where other clusters share
 * that, in a patch. `env` may hold more than the connection adds.
 */
export function attach(
  edit: AppEdit,
  connection: AppConnection,
  env: EnvByContainer,
): void {
  const addedTo = (container: string) =>
    (env[container] ?? []).filter(({ name }) =>
      connection.added[container].includes(name),
    );
  const added = Object.fromEntries(
    Object.keys(env).map(container => [container, addedTo(container)]),
  );
  edit.settle(
    [
      () => inManifest(edit, connection, added),
      ...inPatches(edit, connection, env),
    ],
    {
      key: connection.key,
      annotated: true,
      env: (container, now) => [...now, ...addedTo(container)],
    },
  );
}
