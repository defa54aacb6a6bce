import {
  KubernetesObject,
  ObjectRef,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { isEqual, omit } from 'lodash';
import { KINDS } from '../../base/kinds';
import { isKind, withAnnotations } from '../../base/objects';
import { RETRY } from '../../engines/argocd/application';
import {
  COMPARE_OPTIONS,
  DRY_RUN_DIFF,
  SERVER_SIDE,
  SERVER_SIDE_DIFF,
  SKIP_DRY_RUN,
} from '../../engines/argocd/argoAnnotations';
import { refreshesRetries } from '../../engines/argocd/argoRelease';
import { sourcesOf } from '../../repository/argocd/applications';
import { setAt } from '../../yaml/pointer';
import { ClusterDraft } from '../ClusterDraft';
import { Correction, correctionOf } from './Correction';

/** No annotation marks our Applications, but nobody else writes just these options and retries. */
export function isOurApplication(object?: KubernetesObject): boolean {
  const { syncOptions, retry } = object?.spec?.syncPolicy ?? {};
  return (
    object !== undefined &&
    isKind(object, KINDS.application) &&
    isEqual(syncOptions, [SERVER_SIDE, SKIP_DRY_RUN]) &&
    isEqual(omit(retry, 'refresh'), RETRY)
  );
}

export function applicationCorrections(
  draft: ClusterDraft,
  ref: ObjectRef,
): Correction[] {
  const deployed = draft.cluster.find(ref);
  if (!deployed || !isOurApplication(deployed.object)) {
    return [];
  }
  const { object } = deployed;
  const { automated, retry } = object.spec.syncPolicy;
  const correct = (after: KubernetesObject, does: string, caveat?: string) =>
    correctionOf(draft, deployed, after, {
      does: `lets the Application \`${ref.name}\` ${does}`,
      caveat,
    });
  const diff = object.metadata.annotations?.[COMPARE_OPTIONS];
  // Every later release writes this annotation, so with it `prune: false` is a person's choice.
  const isEarly = diff === undefined;
  const keepsDropped =
    isEarly &&
    sourcesOf(object).some(source => source.chart) &&
    isEqual(automated, { prune: false, selfHeal: true });
  return [
    ...(isEarly || diff === SERVER_SIDE_DIFF
      ? correct(
          withAnnotations(object, { [COMPARE_OPTIONS]: DRY_RUN_DIFF }),
          'diff on the server, and miss no change',
          // Argo CD caches each commit's diff, and may take this one before the new options.
          diff &&
            `If it stays Synced without applying this change, run \`argocd app get ${ref.name} --refresh\`.`,
        )
      : []),
    ...(keepsDropped
      ? correct(
          setAt(object, '/spec/syncPolicy/automated/prune', true),
          'prune what its chart drops',
          `Argo CD never prunes a CRD. \`argocd app get ${ref.name}\` shows what already waits to be pruned.`,
        )
      : []),
    ...(retry.refresh === undefined &&
    refreshesRetries(draft.cluster, draft.facts)
      ? correct(
          setAt(object, '/spec/syncPolicy/retry/refresh', true),
          'take a new commit while it retries',
        )
      : []),
  ];
}
