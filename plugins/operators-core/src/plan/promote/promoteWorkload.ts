import {
  ANNOTATIONS,
  CreateRequest,
  PromoteWorkloadRequest,
  refOf,
  stringifyObjectRef,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { compact, isEqual } from 'lodash';
import { error, isError, Refusal, warning } from '../../base/findings';
import { sameKind, sameRef, withAnnotations } from '../../base/objects';
import { Workload } from '../../inventory/types';
import { annotationOf } from '../../methods/recognition';
import { secretFile } from '../../secrets/providers';
import { ClusterDraft } from '../ClusterDraft';
import { mapObjects } from '../create/Blueprint';
import { createWorkload } from '../create/createWorkload';
import { fileOf, fromManifests } from '../create/fromManifests';
import { changeSecrets } from '../update/changeSecrets';
import { updateWorkload } from '../update/updateWorkload';
import { findWorkload, subjectOf } from '../workloads';
import { compareWorkload, Outcome } from './compareWorkload';
import { Comparison } from './Comparison';
import { installLike } from './promoteOperator';
import { comparedPartsOf, PromotionSource } from './PromotionSource';

/** Refuses a second copy where the target has the source's workload under another name or namespace. */
function requireNoTwin(
  draft: ClusterDraft,
  { from, namespace }: PromoteWorkloadRequest,
  { workload }: PromotionSource,
): void {
  const [{ ref, declaredAt }] = workload!.parts;
  const { workloads, otherResources } = draft.inventory;
  for (const other of [...workloads, ...otherResources]) {
    const isSameFile = isEqual(other.primary.declaredAt, declaredAt);
    const isNamesake = other.ref.name === ref.name;
    if (sameKind(other.ref, ref) && (isSameFile || isNamesake)) {
      const finding = (isSameFile && !namespace ? error : warning)(
        'name-in-use',
        `\`${draft.name}\` has \`${stringifyObjectRef(other.ref)}\`${isSameFile ? `, from the same manifest as \`${from}\`` : ''}. This would add another ${ref.kind} beside it.`,
        isNamesake
          ? `To promote to that one, set the namespace to \`${other.ref.namespace}\`.`
          : 'A promotion cannot follow a change of name. Change that one from its own page.',
        { field: 'namespace' },
      );
      if (isError(finding)) {
        throw new Refusal(finding);
      }
      draft.report(finding);
    }
  }
}

function create(
  draft: ClusterDraft,
  request: PromoteWorkloadRequest,
  origin: PromotionSource,
  { objects, secrets }: Outcome,
): void {
  const { namespace } = objects[0].metadata;
  const { owner, preset = '' } = origin.workload!;
  const hasRecipe = draft.recipes.kind(refOf(objects[0]));
  const asked: CreateRequest = {
    verb: 'create',
    clusters: request.clusters,
    manifests: objects,
    namespace,
    owner,
    install: hasRecipe
      ? installLike(draft, origin, request.install)
      : request.install,
    placement: request.placement,
  };
  const blueprint = fromManifests(draft, asked, { namespace });
  createWorkload(draft, asked, {
    ...blueprint,
    title: draft.recipes.preset(preset)?.preset.title ?? blueprint.title,
    render: version => [
      // Literal manifests lose this plugin's annotations, and these are to keep them.
      ...mapObjects(blueprint.render(version), object =>
        sameRef(refOf(object), refOf(objects[0]))
          ? withAnnotations(object, objects[0].metadata.annotations ?? {})
          : object,
      ),
      ...compact(
        secrets.map(({ slot, secretName: name }) =>
          secretFile(
            draft,
            slot,
            { name, namespace },
            request.secrets?.[slot.name],
          ),
        ),
      ),
    ],
  });
  const component = annotationOf(objects[0], ANNOTATIONS.component);
  if (component && hasRecipe?.kind.connect) {
    draft.report(
      warning(
        'app-not-edited',
        `A promotion leaves apps alone, so \`${component}\` gets no connection variables on \`${draft.name}\`.`,
        "Once this is merged, press Connect an app on the workload's page.",
      ),
    );
  }
}

function change(
  draft: ClusterDraft,
  { clusters, secrets }: PromoteWorkloadRequest,
  workload: Workload,
  outcome: Outcome,
  fields: string[],
): void {
  const parts = comparedPartsOf(workload);
  const { objects } = outcome;
  const request = { workload: stringifyObjectRef(workload.ref), clusters };
  updateWorkload(draft, { verb: 'update', ...request }, () => {
    const secretChange = changeSecrets(draft, workload, outcome, secrets);
    const pairs = parts.map(deployed => ({
      deployed,
      after: objects.find(object => sameRef(refOf(object), deployed.ref))!,
    }));
    const added = objects
      .filter(object => !pairs.some(({ after }) => after === object))
      .map(object => ({ name: fileOf(object), objects: [object] }));
    const removed = pairs.filter(({ after }) => !after);
    return {
      changed: pairs.filter(({ after }) => after),
      added: [...added, ...secretChange.added],
      removed: [...removed.map(pair => pair.deployed), ...secretChange.removed],
      fields,
    };
  });
}

/** Gives the target the source's workload: whole where it lacks it, and otherwise what differs. */
export function promoteWorkload(
  draft: ClusterDraft,
  request: PromoteWorkloadRequest,
  origin: PromotionSource,
): string {
  const { parts, owner, preset = '' } = origin.workload!;
  const [{ ref: own }] = parts;
  const ref = {
    ...own,
    namespace: own.namespace && (request.namespace ?? own.namespace),
  };
  const existing = findWorkload(draft, stringifyObjectRef(ref));
  // This comes first, because the comparison quotes the target even if the plan then stops.
  draft.touches(subjectOf(existing ?? { ref, owner }));
  if (!existing) {
    requireNoTwin(draft, request, origin);
  }
  const comparison = new Comparison(draft, request);
  const outcome = compareWorkload(
    draft,
    request,
    origin,
    ref,
    existing,
    comparison,
  );
  if (existing) {
    const changed = comparison.differences
      .filter(({ target, result }) => !isEqual(target, result))
      .map(({ label }) => label);
    change(draft, request, existing, outcome, changed);
  } else {
    create(draft, request, origin, outcome);
  }
  comparison.conclude();
  const title = draft.recipes.preset(preset)?.preset.title ?? ref.kind;
  return `Promote ${title} \`${ref.name}\` from \`${request.from}\``;
}
