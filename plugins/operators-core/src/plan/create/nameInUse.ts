import {
  ANNOTATIONS,
  isCustomResource,
  KubernetesObject,
  refOf,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { isEqual, isMatchWith } from 'lodash';
import { error, Refusal, warning } from '../../base/findings';
import { liveObject } from '../../checks/liveObject';
import { StageFile } from '../../methods/stage';
import { Target } from '../Target';
import { objectsOf } from './Blueprint';
import { holdsData } from './workloadStage';

const describe = ({ kind, metadata }: KubernetesObject) =>
  `${kind} \`${metadata.name}\`${metadata.namespace ? ` in \`${metadata.namespace}\`` : ''}`;

/** Whether an object has all the wanted fields. Engines and patches may add others, but lists must be equal. */
function holds(deployed: KubernetesObject, wanted: KubernetesObject): boolean {
  return isMatchWith(deployed, wanted, (have, want) =>
    Array.isArray(want) ? isEqual(have, want) : undefined,
  );
}

/** Whether Git holds these very files. The same names with other content are refused. */
export function isAlreadyInGit(
  { cluster }: Target,
  files: StageFile[],
): boolean {
  const taken = objectsOf(files).flatMap(
    object => cluster.find(refOf(object)) ?? [],
  );
  if (taken.length === 0) {
    return false;
  }
  const same = files.every(({ objects, encrypt }) =>
    objects.every(object => {
      const deployed = cluster.find(refOf(object));
      return deployed && (encrypt || holds(deployed.object, object));
    }),
  );
  if (!same) {
    const [{ object, declaredAt }] = taken;
    throw new Refusal(
      error(
        'name-in-use',
        `\`${cluster.name}\` already has the ${describe(object)}, from ${declaredAt.path}.`,
        'Choose another name. To change that one, start from its page in the catalog.',
        { field: 'name', path: declaredAt.path },
      ),
    );
  }
  return true;
}

function refuseLiveNamesake(
  target: Target,
  object: KubernetesObject,
  field: string,
): void {
  const live = liveObject(target, object);
  if (!live.proven || !live.value) {
    return;
  }
  const { annotations: had = {} } = live.value.metadata;
  const wasOurs = [ANNOTATIONS.workload, ANNOTATIONS.owner].every(
    key => had[key] === object.metadata.annotations?.[key],
  );
  const exists = `The ${describe(object)} is not in Git, but \`${target.name}\` runs it.`;
  if (!wasOurs) {
    throw new Refusal(
      error(
        'name-in-use',
        exists,
        'Choose another name, or delete that one first.',
        { field },
      ),
    );
  }
  target.report(
    warning(
      'name-in-use',
      `${exists} It was kept when it left Git, and this change takes it back, with its data.`,
      'Make sure that these values fit it: a volume cannot shrink.',
      { field },
    ),
  );
}

/** Refuses to apply over a live object, which would take it over with its data. `field` names the first object. */
export function refuseLiveNamesakes(
  target: Target,
  objects: KubernetesObject[],
  field: string,
): void {
  objects.forEach((object, index) => {
    if (
      index === 0
        ? isCustomResource(object)
        : holdsData(target.recipes, object, false)
    ) {
      refuseLiveNamesake(target, object, index === 0 ? field : 'values');
    }
  });
}
