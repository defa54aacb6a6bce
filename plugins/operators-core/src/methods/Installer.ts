import {
  GroupKind,
  KubernetesObject,
  ObjectRef,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { Observed, Observer, Observers } from '../status/Observer';
import { KnownUnit } from '../status/traceUnit';

/** What Git or the cluster says of an operator's installer. */
interface KnownInstaller {
  installer: ObjectRef;
  unit?: KnownUnit;
  source?: ObjectRef;
}

export interface InstallerTrace {
  installer?: Observed;
  sources: Observed[];
  install: Observed[];
}

/** The kind of object by which a method installs an operator, and how to follow it on a cluster. */
export interface Installer {
  kind: GroupKind;
  /** `unit` is the one that applies the installer. */
  trace(
    observers: Observers,
    known: KnownInstaller,
    unit?: Observed,
  ): InstallerTrace;
  /** Whether a Deployment bears this installer's marks. */
  hasInstalled(installer: Observed, deployment: KubernetesObject): boolean;
  /** The installer that the marks on a Deployment or a CRD lead to, where no engine's marks do. */
  behind?(observer: Observer, marked: KubernetesObject): ObjectRef | undefined;
}
