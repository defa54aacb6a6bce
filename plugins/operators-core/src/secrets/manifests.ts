import {
  KubernetesObject,
  ObjectRef,
  refOf,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { StageFile } from './types';

/** Such as `backup.externalsecret.yaml`. */
export const manifestFileName = ({ name, kind }: ObjectRef): string =>
  `${name}.${kind.toLowerCase()}.yaml`;

export const fileOf = (object: KubernetesObject): StageFile => ({
  name: manifestFileName(refOf(object)),
  objects: [object],
});

/** Whether a Secret's type would get it a ServiceAccount's token. A template may turn into any type. */
export const mayBeToken = (type: unknown): boolean =>
  /service-account-token|\{\{/.test(`${type}`);
