import { KubernetesObject } from '@operator-onboarding/backstage-plugin-operators-common';
import { DeployedObject } from '../../repository/types';
import { differences } from '../../yaml/differences';
import { overlap, toPointer } from '../../yaml/pointer';
import { ClusterDraft } from '../ClusterDraft';
import { EditScope } from '../edit/attempts';
import { editObject } from '../edit/editObject';

/** Puts right one thing that an earlier release wrote, and that nobody has changed since. */
export interface Correction {
  /** What it does, as a phrase that starts with a verb: "keeps its volume claims". */
  does: string;
  /** What to know before the merge. */
  caveat?: string;
  path: string;
  /** It throws a `Refusal` where the edit cannot be made. */
  apply(scope: EditScope): void;
}

/**
 * The correction that makes an object look like `after`. There is none where it
 * already does, or where a patch sets one of the fields: that is someone's choice.
 */
export function correctionOf(
  draft: ClusterDraft,
  deployed: DeployedObject,
  after: KubernetesObject,
  words: Pick<Correction, 'does' | 'caveat'>,
): Correction[] {
  const { object, patches, declaredAt } = deployed;
  const pointers = differences(object, after).map(({ keys }) =>
    toPointer(keys),
  );
  const isPatched = patches
    .flatMap(({ touches = [] }) => touches)
    .some(touched => pointers.some(pointer => overlap(touched, pointer)));
  const apply = (scope: EditScope) => editObject(draft, deployed, after, scope);
  return pointers.length === 0 || isPatched
    ? []
    : [{ ...words, path: declaredAt.path, apply }];
}
