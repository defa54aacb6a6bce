import {
  ANNOTATIONS,
  GroupKind,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { KINDS } from '../base/kinds';
import { sameKind } from '../base/objects';
import { Stage } from '../methods/stage';
import { Cluster, Unit } from '../repository/types';
import { APPS, PLATFORM } from './folderNames';
import { appliesItself, objectsOf } from './units';

/** A unit applies other units, or what serves the whole cluster, or a workload. */
export type UnitJob = 'units' | 'platform' | 'workload';

const ARGO_UNITS = [KINDS.application, KINDS.applicationSet];
const INSTALLER_KINDS = [KINDS.crd, KINDS.subscription, KINDS.clusterExtension];

export function jobOf(cluster: Cluster, unit: Unit): UnitJob {
  const objects = objectsOf(cluster, unit);
  const applies = (kinds: GroupKind[]) =>
    objects.some(({ ref }) => kinds.some(kind => sameKind(ref, kind)));
  const isOurInstall = [unit, ...objects].some(({ object }) => {
    const annotations = object?.metadata.annotations ?? {};
    return (
      ANNOTATIONS.operator in annotations &&
      !(ANNOTATIONS.workload in annotations)
    );
  });
  const path = unit.directory ?? unit.chart ?? unit.declaredAt?.path ?? '';
  // A Kustomization of another source is only a way to install something.
  const leadsOn = objects.some(
    ({ ref }) =>
      sameKind(ref, KINDS.kustomization) &&
      cluster.unit(ref)?.directory !== undefined,
  );
  if (
    unit === cluster.units[0] ||
    leadsOn ||
    applies(ARGO_UNITS) ||
    appliesItself(cluster, unit)
  ) {
    return 'units';
  }
  if (isOurInstall || applies(INSTALLER_KINDS) || PLATFORM.test(path)) {
    return 'platform';
  }
  const isClusterWide = objects.every(({ ref }) => !ref.namespace);
  return isClusterWide && !APPS.test(path) ? 'platform' : 'workload';
}

/** The job of the unit that a stage would get. Namespaces and credentials need the platform's rights. */
export const jobFor = ({ role }: Stage): UnitJob =>
  role === 'workload' ? 'workload' : 'platform';
