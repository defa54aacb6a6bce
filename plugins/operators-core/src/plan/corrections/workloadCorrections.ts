import { ANNOTATIONS } from '@operator-onboarding/backstage-plugin-operators-common';
import { isEqual } from 'lodash';
import { withAnnotations } from '../../base/objects';
import {
  COMPARE_OPTIONS,
  IGNORE_EXTRANEOUS,
} from '../../engines/argocd/argoAnnotations';
import { keepClaims } from '../../engines/argocd/keepClaims';
import { Workload } from '../../inventory/types';
import { annotationOf } from '../../methods/recognition';
import { claimsOf } from '../../recipes/claimsOf';
import { PresetScope } from '../../recipes/presets/PresetScope';
import { getAt, setAt } from '../../yaml/pointer';
import { ClusterDraft } from '../ClusterDraft';
import { protectionOf } from '../remove/protection';
import { presetContextOf } from '../update/changeByPreset';
import { Correction, correctionOf } from './Correction';

const oursOnArgoCd = ({ primary, members }: Workload) =>
  [primary, ...members].filter(
    ({ object, unit }) =>
      unit.engine === 'argocd' && annotationOf(object, ANNOTATIONS.workload),
  );

function keptCorrections(
  draft: ClusterDraft,
  workload: Workload,
): Correction[] {
  return oursOnArgoCd(workload)
    .filter(
      ({ object }) =>
        protectionOf(object, 'argocd') === 'full' &&
        !annotationOf(object, COMPARE_OPTIONS),
    )
    .flatMap(deployed =>
      correctionOf(
        draft,
        deployed,
        withAnnotations(deployed.object, {
          [COMPARE_OPTIONS]: IGNORE_EXTRANEOUS,
        }),
        {
          does: 'lets Argo CD stay Synced when it keeps what has left Git',
        },
      ),
    );
}

function claimCorrections(
  draft: ClusterDraft,
  workload: Workload,
): Correction[] {
  const { primary } = workload;
  return oursOnArgoCd(workload).flatMap(deployed => {
    const { ref, object } = deployed;
    const claims = claimsOf(draft.recipes, object, primary.object);
    return claims
      ? correctionOf(draft, deployed, keepClaims(object, claims.annotations), {
          does: `keeps Argo CD from pruning the volume claims of ${ref.kind} \`${ref.name}\``,
          caveat: claims.caveat,
        })
      : [];
  });
}

function presetCorrections(
  draft: ClusterDraft,
  workload: Workload,
): Correction[] {
  const { preset, primary } = workload;
  const { object } = primary;
  if (!preset || annotationOf(object, ANNOTATIONS.preset) !== preset.id) {
    return [];
  }
  return preset.corrections
    .filter(({ at, was }) => isEqual(getAt(object, at), was))
    .filter(({ when }) =>
      new PresetScope(preset, presetContextOf(draft, workload), object).holds(
        when,
      ),
    )
    .flatMap(({ at, value, does }) =>
      correctionOf(draft, primary, setAt(object, at, value), { does }),
    );
}

export function workloadCorrections(
  draft: ClusterDraft,
  workload: Workload,
): Correction[] {
  return [
    ...claimCorrections(draft, workload),
    ...keptCorrections(draft, workload),
    ...presetCorrections(draft, workload),
  ];
}
