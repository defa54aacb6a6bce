import {
  KubernetesObject,
  ObjectRef,
  refOf,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { isEmpty, uniqWith } from 'lodash';
import { error, warning } from '../../base/findings';
import { KINDS } from '../../base/kinds';
import { sameKind, sameRef } from '../../base/objects';
import { fluxFolder } from '../../engines/flux/fluxFolder';
import { fluxRunsWith } from '../../engines/flux/fluxInstallation';
import { fluxKustomization } from '../../engines/flux/fluxKustomization';
import { gitRepository } from '../../engines/flux/fluxSources';
import { isRemote, StageFolder } from '../../engines/stageFolder';
import { Stage } from '../../methods/stage';
import { parentOf } from '../../repository/paths';
import { Unit } from '../../repository/types';
import { addUnit } from '../addDocument';
import { Draft } from '../Draft';
import { jobFor } from '../jobs';
import { applierOf, unreached } from '../register';
import { Placement } from '../types';
import { lineage } from '../units';
import { fillFolder, writeFolder } from '../writeFolder';
import {
  decryptionFor,
  fluxHabits,
  fluxNamespace,
  forcedNamespace,
  NewKustomization,
  sourceOf,
  sourceRefFrom,
} from './fluxHabits';
import { inServedVersion } from './inServedVersion';
import { joinFluxUnit } from './joinFluxUnit';
import { placeChart, placeSource } from './placeChart';

function reportLockdown({ cluster, findings }: Draft, stage: Stage): void {
  const git = stage.content.type === 'git';
  if (!git && isRemote(stage) && fluxRunsWith(cluster, 'no-remote-bases')) {
    findings.push(
      error(
        'remote-bases-disabled',
        `Flux runs with \`--no-remote-bases\` on \`${cluster.name}\`, so it cannot fetch the manifests of \`${stage.service}\`.`,
        'Install it by another method, such as `helm`.',
        { field: 'method' },
      ),
    );
  }
  if (git && fluxRunsWith(cluster, 'default-service-account')) {
    findings.push(
      warning(
        'flux-lockdown',
        `Flux runs with \`--default-service-account\` on \`${cluster.name}\`, so the base's HelmRelease installs with that account's rights.`,
        'Grant that account the rights, or install by the method `helm`.',
        { field: 'method' },
      ),
    );
  }
}

function reportReplacedPatches(
  draft: Draft,
  written: KubernetesObject,
  unit: Unit,
) {
  const applied: { patch?: string }[] = unit.object?.spec?.patches ?? [];
  const lost = (written.spec.patches ?? []).some(
    ({ patch }: { patch: string }) => !applied.some(o => o.patch === patch),
  );
  if (lost) {
    draft.findings.push(
      error(
        'patches-replaced',
        `A patch in \`${unit.parent?.ref.name}\` replaces the patches of \`${unit.ref.name}\`, which hold its settings and protect its data.`,
        'Install by the method `helm`, or leave this Kustomization out of the target of that patch.',
        { path: unit.parent?.declaredAt?.path },
      ),
    );
  }
}

/** Writes what the stage's unit applies, and says where the unit finds it. */
function writeContent(
  draft: Draft,
  stage: Stage,
  placement: Placement,
  unitFile: string,
  after: ObjectRef[],
  wanted: NewKustomization,
): { source: ObjectRef; path: string; sourceUnit?: Unit } {
  const { content } = stage;
  if (content.type === 'git') {
    const file = placement.sourceFile?.(content.source.name) ?? unitFile;
    const source = inServedVersion(
      draft,
      gitRepository(content.source, fluxNamespace(draft, file)),
    );
    const sourceUnit = placeSource(draft, file, source);
    return { source: refOf(source), path: content.path, sourceUnit };
  }
  const { folder, sourceUnit } = render(draft, stage, placement, after);
  writeFolder(draft, placement.directory, folder, stage.role === 'namespaces');
  return { ...sourceOf(draft, placement.directory, wanted), sourceUnit };
}

function render(
  draft: Draft,
  stage: Stage,
  placement: Placement,
  after: ObjectRef[],
): { folder: StageFolder; sourceUnit?: Unit } {
  switch (stage.content.type) {
    case 'chart':
      return placeChart(draft, stage, stage.content, placement, after);
    case 'manifests':
      return { folder: fluxFolder(stage, stage.content) };
    default:
      throw unreached(draft.cluster, placement.directory);
  }
}

const unitsAmong = (after: ObjectRef[], sourceUnit?: Unit) =>
  uniqWith([...(sourceUnit ? [sourceUnit.ref] : []), ...after], sameRef).filter(
    ref => sameKind(ref, KINDS.kustomization),
  );

function createUnit(
  draft: Draft,
  stage: Stage,
  placement: Placement,
  unitFile: string,
  after: ObjectRef[],
): Unit {
  const { name } = placement;
  const namespace = fluxNamespace(draft, unitFile);
  const wanted = {
    job: jobFor(stage),
    namespace: stage.namespace,
    name,
    home: namespace,
  };
  const content = writeContent(
    draft,
    stage,
    placement,
    unitFile,
    after,
    wanted,
  );
  // A unit must not depend on its parents: they are applied already, and may wait for it.
  const parents = lineage(applierOf(draft, parentOf(unitFile)));
  const habits = fluxHabits(draft, unitFile, wanted);
  const object = fluxKustomization(stage, {
    ...habits,
    name,
    namespace: forcedNamespace(draft, unitFile) ? undefined : namespace,
    path: content.path,
    sourceRef: sourceRefFrom(content.source),
    dependsOn: unitsAmong(after, content.sourceUnit).filter(
      ref => !parents.some(parent => sameRef(parent.ref, ref)),
    ),
    decryption: isEmpty(draft.toDecrypt)
      ? undefined
      : decryptionFor(draft, unitFile, namespace),
    commonLabels: placement.commonLabels ?? habits.commonLabels,
    api: draft.fluxApi,
  });
  const unit = addUnit(
    draft,
    unitFile,
    inServedVersion(draft, object),
    namespace,
  );
  reportReplacedPatches(draft, object, unit);
  return unit;
}

/** Writes a placed stage for Flux, and gives the unit that applies it. */
export function deliverToFlux(
  draft: Draft,
  stage: Stage,
  placement: Placement,
  after: ObjectRef[],
): Unit {
  reportLockdown(draft, stage);
  if (placement.unitFile) {
    return createUnit(draft, stage, placement, placement.unitFile, after);
  }
  const { folder, sourceUnit } = render(draft, stage, placement, after);
  const host = fillFolder(draft, placement, folder);
  joinFluxUnit(draft, host, stage, unitsAmong(after, sourceUnit));
  return host;
}
