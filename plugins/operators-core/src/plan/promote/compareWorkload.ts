import {
  Finding,
  KubernetesObject,
  ObjectRef,
  PromoteWorkloadRequest,
  refOf,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { error, isError, Refusal, warning } from '../../base/findings';
import { Workload } from '../../inventory/types';
import { archiveOf } from '../../recipes/archivesOf';
import { RenderedPreset } from '../../recipes/types';
import { ClusterDraft } from '../ClusterDraft';
import { findOperator } from '../install/findOperator';
import { settingsOf } from '../Target';
import { manifestsOf } from '../workloads';
import { Comparison } from './Comparison';
import { promoteByPreset } from './promoteByPreset';
import { installLike } from './promoteOperator';
import { portableOf, promoteParts } from './promoteParts';
import { comparedPartsOf, PromotionSource } from './PromotionSource';
import { askForSecrets, warnOfNeighbours } from './references';

/** What the target is to have. */
export interface Outcome {
  /** The primary resource comes first. */
  objects: KubernetesObject[];
  secrets: RenderedPreset['secrets'];
  previousSecrets: RenderedPreset['secrets'];
}

/** Two databases that write into one archive ruin both their backups. */
function checkArchive(
  draft: ClusterDraft,
  from: string,
  ...versions: (KubernetesObject | undefined)[]
): Finding[] {
  const kind = draft.recipes.kind(refOf(versions[0]!))?.kind;
  const [source, before, after] = versions.map(
    object => kind && object && archiveOf(kind, object),
  );
  if (!after || after !== source || after === before) {
    return [];
  }
  const isAddress = after.includes('://');
  return [
    (isAddress ? error : warning)(
      'change-unsafe',
      `It would back up into \`${after}\`, as \`${from}\` does.`,
      isAddress
        ? `Give \`${draft.name}\` a backup destination of its own.`
        : `Make sure that this name leads to another place on \`${draft.name}\`.`,
      { field: 'values' },
    ),
  ];
}

/** Works out the target's objects and Secrets. It may throw a `Refusal`. */
export function compareWorkload(
  draft: ClusterDraft,
  request: PromoteWorkloadRequest,
  origin: PromotionSource,
  ref: ObjectRef,
  existing: Workload | undefined,
  comparison: Comparison,
): Outcome {
  const { from, secrets } = request;
  const source = origin.workload!;
  const targetParts = existing ? comparedPartsOf(existing) : [];
  const [primary, ...members] = targetParts;
  const portable = portableOf(draft.recipes, source, ref.namespace);
  const found = draft.recipes.preset(source.preset ?? '');
  // A preset that joins a workload cannot be read without that workload.
  const { preset, recipe } = found && !found.preset.parent ? found : {};
  const context = recipe && { name: ref.name, values: {}, recipe };
  const byPreset =
    context &&
    promoteByPreset(preset!, {
      comparison,
      portable,
      secrets,
      source: {
        parts: source.parts,
        context: {
          ...context,
          namespace: source.parts[0].ref.namespace,
          operatorVersion: origin.operator?.version,
          cluster: origin.cluster,
        },
      },
      target: {
        parts: targetParts,
        context: {
          ...context,
          namespace: ref.namespace,
          operatorVersion: (
            findOperator(draft, recipe.name, ref.namespace) ??
            installLike(draft, origin, request.install)
          )?.version,
          cluster: settingsOf(draft),
        },
      },
    });
  const findings = byPreset?.findings ?? [];
  const before = targetParts.map(({ object }) => object);
  const after = promoteParts(draft, {
    comparison,
    from,
    preset,
    source,
    targetParts,
    objects: byPreset ?? {
      source: portable,
      target: primary && manifestsOf({ primary, members }),
    },
    findings,
  });
  const slots = byPreset?.secrets ?? [];
  const references = {
    comparison,
    from,
    source,
    before,
    after,
    sources: secrets,
    inSlots: [
      ...(byPreset?.sourceSecrets ?? []),
      ...slots.map(({ secretName }) => secretName),
    ],
  };
  const asked = askForSecrets(draft, references);
  if (!findings.some(isError)) {
    const versions = [source.parts[0].object, before[0], after[0]];
    findings.push(...checkArchive(draft, from, ...versions));
  }
  if (findings.some(isError)) {
    throw new Refusal(...findings);
  }
  draft.report(...findings);
  warnOfNeighbours(draft, references);
  return {
    objects: asked.objects,
    secrets: [...slots, ...asked.slots],
    previousSecrets: byPreset?.previousSecrets ?? [],
  };
}
