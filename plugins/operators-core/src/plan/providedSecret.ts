import { isCustomResource } from '@operator-onboarding/backstage-plugin-operators-common';
import { compact } from 'lodash';
import { sameKind } from '../base/objects';
import { Workload } from '../inventory/types';
import { PresetReader } from '../recipes/presets/PresetReader';
import { mappingsIn, textOf } from '../repository/fields';
import { nameOf } from '../repository/paths';
import { Cluster, DeployedObject } from '../repository/types';
import { manifestFileName } from '../secrets/manifests';
import { SECRET_KINDS } from '../secrets/providers';

/** A Secret that Git provides, without its values or the place that they come from. */
export interface ProvidedSecret {
  name: string;
  type?: string;
  /** None where only the secret store knows them. */
  keys: string[];
  /** It is a part of the workload. */
  member: boolean;
}

/**
 * Whether an object is the manifest that a provider writes for a Secret. A
 * module's provider may write any kind, so there the file's name tells.
 */
export const isManifestFor = (
  { ref, declaredAt }: DeployedObject,
  secret: string,
): boolean =>
  ref.name === secret &&
  (SECRET_KINDS.some(kind => sameKind(kind, ref)) ||
    nameOf(declaredAt.path) === manifestFileName(ref));

/** Whether a workload's member provides one of the Secrets of its preset. */
function fillsSlot(deployed: DeployedObject, workload: Workload): boolean {
  const { preset, recipe, primary, members } = workload;
  if (!preset || !members.includes(deployed)) {
    return false;
  }
  const objects = { primary: primary.object, members: [] };
  const names = new PresetReader(preset, recipe!, objects).secretNames();
  return Object.values(names).some(name => isManifestFor(deployed, name));
}

/** The Secret that an object is, or that a controller makes from it. */
export function providedSecret(
  deployed: DeployedObject,
  workload?: Workload,
): ProvidedSecret | undefined {
  const { ref, object } = deployed;
  const provides =
    SECRET_KINDS.some(kind => sameKind(kind, ref)) ||
    (isCustomResource(object) && /Secret$/.test(ref.kind)) ||
    (workload && fillsSlot(deployed, workload));
  if (!provides) {
    return undefined;
  }
  const { data, stringData, spec } = object;
  const template = spec?.target?.template ?? spec?.template;
  const held = { ...data, ...stringData, ...spec?.encryptedData };
  const fetched = mappingsIn(spec?.data).map(each => textOf(each.secretKey));
  return {
    name: textOf(spec?.target?.name ?? spec?.destination?.name) ?? ref.name,
    type: textOf(object.type ?? template?.type),
    keys: spec?.target?.template?.data
      ? Object.keys(template.data)
      : compact([...Object.keys({ ...held, ...template?.data }), ...fetched]),
    member: workload?.members.includes(deployed) ?? false,
  };
}

/** The Secrets that Git provides in a namespace. */
export const secretsIn = (
  { objects }: Cluster,
  namespace: string | undefined,
): ProvidedSecret[] =>
  objects
    .filter(({ ref }) => ref.namespace === namespace)
    .flatMap(deployed => providedSecret(deployed) ?? []);
