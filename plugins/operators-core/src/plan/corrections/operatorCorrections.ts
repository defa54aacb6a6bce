import { ANNOTATIONS } from '@operator-onboarding/backstage-plugin-operators-common';
import { isEqual } from 'lodash';
import { isError, Refusal } from '../../base/findings';
import { KINDS } from '../../base/kinds';
import { isKind } from '../../base/objects';
import { quotedList } from '../../base/quotedList';
import { withOneWaitEach } from '../../engines/argocd/readinessHook';
import { FluxApi } from '../../engines/flux/FluxApi';
import { withoutCommonMetadata } from '../../engines/flux/helmRelease';
import { allowInProject } from '../../layouts/argocd/allowInProject';
import { Draft } from '../../layouts/Draft';
import { InstalledOperator } from '../../methods/InstalledOperator';
import { leaveOut } from '../../methods/manifests/install';
import { METHODS } from '../../methods/methods';
import { annotationOf } from '../../methods/recognition';
import { engineCrdsOf } from '../../methods/sharedCrds';
import { inlinePatches } from '../../methods/stage';
import { mappingsIn } from '../../repository/fields';
import { Fields, setAt } from '../../yaml/pointer';
import { readYaml } from '../../yaml/readYaml';
import { writeYaml } from '../../yaml/writeYaml';
import { ClusterDraft } from '../ClusterDraft';
import { setAtPlace } from '../edit/setAtPlace';
import { isOurApplication } from './applicationCorrections';
import { Correction, correctionOf } from './Correction';

type Finder = (
  draft: ClusterDraft,
  operator: InstalledOperator,
) => Correction[];

const narrowProject: Finder = (draft, operator) => {
  const { unit, namespace, method, declaredAt } = operator;
  const footprint = METHODS[method].footprintOf?.(operator);
  if (!footprint || !isOurApplication(unit.object)) {
    return [];
  }
  const apply = () => {
    const edit = new Draft(draft.repository, draft.name, draft.facts);
    allowInProject(edit, { namespace, footprint }, unit, [unit.ref]);
    if (edit.findings.some(isError)) {
      throw new Refusal(...edit.findings.filter(isError));
    }
    draft.apply({ edits: edit.edits });
  };
  const does = `lets the AppProject of \`${unit.ref.name}\` allow all that it installs`;
  return [{ does, path: declaredAt.path, apply }];
};

const failingHook: Finder = (draft, { unit }) =>
  draft.cluster.objects
    .filter(each => each.unit === unit && each.ref.kind === 'Job')
    .flatMap(job =>
      correctionOf(draft, job, withOneWaitEach(job.object), {
        does: `lets the hook \`${job.ref.name}\` wait for Deployments that do not exist yet`,
      }),
    );

const faultyInstaller: Finder = (draft, operator) => {
  const { method, installer } = operator;
  const corrected = METHODS[method].correctInstaller?.(draft, operator);
  if (!corrected) {
    return [];
  }
  const { after, does } = corrected;
  return correctionOf(draft, draft.cluster.find(installer!)!, after, { does });
};

const engineCrds: Finder = (draft, { name, recipe, declaredAt }) => {
  const { content } =
    draft.cluster.kustomizations.find(
      ({ path, remotes }) => path === declaredAt.path && remotes.length > 0,
    ) ?? {};
  if (content?.metadata?.annotations?.[ANNOTATIONS.operator] !== name) {
    return [];
  }
  const patches = mappingsIn(content.patches);
  const names = engineCrdsOf(draft.cluster, recipe).filter(
    crd => !patches.some(({ target }) => target?.name === crd),
  );
  const added = inlinePatches(names.map(crd => leaveOut(KINDS.crd, crd)));
  const apply: Correction['apply'] = scope =>
    added.forEach((patch, index) => {
      const pointer = `/patches/${patches.length + index}`;
      setAtPlace(draft, { ...declaredAt, pointer }, patch, scope);
    });
  return names.length > 0
    ? [
        {
          does: `leaves the engine's own ${quotedList(names)} out of the bundle`,
          caveat:
            'Apply the CRDs of the running Argo CD again after the merge.',
          path: declaredAt.path,
          apply,
        },
      ]
    : [];
};

/** A release from another repository gets its `commonMetadata` from a patch of its unit. */
function patchWithoutCommonMetadata(entry: Fields): Fields {
  const [patch] = readYaml(String(entry.patch)).documents as Fields[];
  const spec = patch?.metadata?.name === 'any' && patch.spec;
  return spec && !isEqual(spec, withoutCommonMetadata(spec))
    ? {
        ...entry,
        patch: writeYaml([{ ...patch, spec: withoutCommonMetadata(spec) }]),
      }
    : entry;
}

const labelsTooNew: Finder = (draft, { installer, unit }) => {
  const deployed = [installer, unit.ref]
    .map(ref => ref && draft.cluster.find(ref))
    .find(each => each && annotationOf(each.object, ANNOTATIONS.operator));
  if (
    unit.engine !== 'flux' ||
    !deployed ||
    new FluxApi(draft.cluster, draft.facts).has(
      KINDS.helmRelease,
      'commonMetadata',
    )
  ) {
    return [];
  }
  const { object } = deployed;
  const after = isKind(object, KINDS.helmRelease)
    ? { ...object, spec: withoutCommonMetadata(object.spec) }
    : setAt(
        object,
        '/spec/patches',
        object.spec.patches?.map(patchWithoutCommonMetadata),
      );
  return correctionOf(draft, deployed, after, {
    does: 'labels the chart in a way that Flux before 2.7 takes',
  });
};

const FINDERS = [
  narrowProject,
  failingHook,
  faultyInstaller,
  engineCrds,
  labelsTooNew,
];

export function operatorCorrections(
  draft: ClusterDraft,
  operator: InstalledOperator,
): Correction[] {
  return FINDERS.flatMap(find => find(draft, operator));
}
