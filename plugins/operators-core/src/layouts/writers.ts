import {
  EngineName,
  Finding,
  KubernetesObject,
  ObjectRef,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { Stage } from '../methods/stage';
import { Unit } from '../repository/types';
import { argoFoothold } from './argocd/argoFoothold';
import { unorderedFindings } from './argocd/argoOrder';
import { deliverToArgo } from './argocd/deliverToArgo';
import { Draft } from './Draft';
import { deliverToFlux } from './flux/deliverToFlux';
import { fluxFoothold } from './flux/fluxFoothold';
import { orderFluxUnit } from './flux/fluxOrder';
import { NewFoothold, Placement } from './types';

/** Writes the units of one engine. */
interface UnitWriter {
  /** Writes a placed stage, and gives the unit that applies it. */
  deliver(
    draft: Draft,
    stage: Stage,
    placement: Placement,
    after: ObjectRef[],
  ): Unit;
  /** The manifest of a new foothold's unit. */
  footholdUnit(draft: Draft, foothold: NewFoothold): KubernetesObject;
  /** Makes a unit wait for another. A finding says why it does not, and voids the draft's edits. */
  order(draft: Draft, unit: Unit, on: ObjectRef): Finding[];
}

export const WRITERS: Record<EngineName, UnitWriter> = {
  flux: {
    deliver: deliverToFlux,
    footholdUnit: fluxFoothold,
    order: orderFluxUnit,
  },
  argocd: {
    deliver: deliverToArgo,
    footholdUnit: argoFoothold,
    // Argo CD has no order between Applications, so only retries can bring it.
    order: ({ cluster }, unit, on) => unorderedFindings(cluster, unit, [on]),
  },
};
