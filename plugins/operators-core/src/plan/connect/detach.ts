import { JsonValue } from '@backstage/types';
import { isEmpty } from 'lodash';
import { AppConnection } from '../../inventory/appConnections';
import { AppliedPatch } from '../../repository/types';
import { getAt } from '../../yaml/pointer';
import { digestOf, envOf, EnvVar } from './containers';
import { annotationAt, ANNOTATIONS_AT, AppEdit, setAsWritten } from './editApp';

/** What is left of a field. One that the connection created is removed with its last entry. */
function leftOver<T>({ empty }: AppConnection, field: string, rest: T) {
  if (!isEmpty(rest) || empty.includes(field)) {
    return rest;
  }
  return empty.includes(`${field}:null`) ? null : undefined;
}

const without = ({ added }: AppConnection, container: string, env: EnvVar[]) =>
  env.filter(({ name }) => !added[container]?.includes(name));

function fromManifest(edit: AppEdit, connection: AppConnection): void {
  for (const container of Object.keys(connection.added)) {
    const { pointer, env } = edit.envInManifest(container);
    const rest = without(connection, container, env);
    if (rest.length < env.length) {
      edit.setInManifest(
        pointer,
        leftOver(connection, `env.${container}`, rest),
      );
    }
  }
  const { [connection.key]: _, ...others } =
    edit.manifest.metadata.annotations ?? {};
  edit.setInManifest(
    ANNOTATIONS_AT,
    leftOver(connection, 'annotations', others),
  );
}

function fromPatches(
  { draft, deployed, setOn }: AppEdit,
  connection: AppConnection,
  { listedAt, pointer = '' }: AppliedPatch,
): void {
  const rest = (holder: unknown, list: string, index: number) =>
    (getAt(holder, list) as JsonValue[]).filter((_, at) => at !== index);
  if (listedAt) {
    const { path, field, index } = listedAt;
    const [holder] = draft.repository.snapshot.yaml(path)!.documents;
    const left = leftOver(connection, field, rest(holder, `/${field}`, index));
    draft.edit(path, text => setAsWritten(text, 0, `/${field}`, left));
    return;
  }
  const { ref } = deployed.unit;
  const unit = () => draft.cluster.find(ref)?.object;
  const [, parent, index] = /^(.*)\/patches\/(\d+)\/patch$/.exec(pointer) ?? [];
  if (parent && unit()) {
    const left = rest(unit(), `${parent}/patches`, Number(index));
    setOn(ref, `${parent}/patches`, left.length > 0 ? left : undefined);
    if (isEmpty(getAt(unit(), parent))) {
      setOn(ref, parent, undefined);
    }
  }
}

/** The inverse of `attach`. Variables that someone has since edited are theirs, and are refused. */
export function detach(edit: AppEdit, connection: AppConnection): void {
  const { object, patches } = edit.deployed;
  if (digestOf(envOf(object, connection)) !== connection.digest) {
    throw edit.refusal(
      'the variables that it was given have since been edited',
    );
  }
  const patch = patches.findLast(({ touches }) =>
    touches?.includes(annotationAt(connection.key)),
  );
  edit.settle(
    [
      () =>
        patch
          ? fromPatches(edit, connection, patch)
          : fromManifest(edit, connection),
    ],
    {
      key: connection.key,
      annotated: false,
      env: (container, now) => without(connection, container, now),
    },
  );
}
