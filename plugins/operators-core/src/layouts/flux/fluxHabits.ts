import { JsonObject } from '@backstage/types';
import { ObjectRef } from '@operator-onboarding/backstage-plugin-operators-common';
import { pick } from 'lodash';
import { note } from '../../base/findings';
import { sameRef } from '../../base/objects';
import { fluxRunsWith } from '../../engines/flux/fluxInstallation';
import { KustomizationOptions } from '../../engines/flux/fluxKustomization';
import { withoutEmpty } from '../../engines/stageFolder';
import { fluxPathOf } from '../../repository/flux/fluxPathOf';
import { isFoothold } from '../../repository/foothold';
import { FLUX_SYSTEM } from '../../repository/namespaces';
import { parentOf } from '../../repository/paths';
import { Unit } from '../../repository/types';
import { Draft } from '../Draft';
import {
  habitualLabels,
  mostCommon,
  nearestFirst,
  neighboursAmong,
  NewUnit,
} from '../neighbours';
import { nearestKustomization } from '../paths';
import { applierOf, unreached } from '../register';

/** The declared units, those nearest to the file first. */
function unitsNear({ cluster }: Draft, file: string): Unit[] {
  const declared = cluster.units.filter(unit => unit.declaredAt);
  return [
    ...nearestFirst(
      declared.filter(unit => unit.parent),
      unit => unit.declaredAt!.path,
      file,
    ),
    ...declared.filter(unit => !unit.parent),
  ];
}

/** The namespace that a kustomization file or a unit forces on a file. */
export function forcedNamespace(
  draft: Draft,
  file: string,
): string | undefined {
  const index = nearestKustomization(draft.snapshot, parentOf(file));
  return (
    applierOf(draft, parentOf(file))?.object?.spec?.targetNamespace ??
    (index && draft.document({ path: index, document: 0 })?.namespace)
  );
}

/** Where Flux objects in a file live: with the units beside it, or else with the one that applies it. */
export function fluxNamespace(draft: Draft, file: string): string {
  const applier = applierOf(draft, parentOf(file));
  const sibling = unitsNear(draft, file).find(
    unit => unit.directory !== undefined && unit.parent === applier,
  );
  return (
    forcedNamespace(draft, file) ??
    (sibling ?? applier)?.ref.namespace ??
    FLUX_SYSTEM
  );
}

export interface NewKustomization extends NewUnit {
  name: string;
  /** The namespace of the Kustomization itself. */
  home: string;
}

/** Only units of the same namespace count: a service account holds only there, and under lockdown so does a source. */
function neighboursOf(
  { cluster }: Draft,
  wanted: NewKustomization,
  fits: (unit: Unit) => boolean,
): Unit[] {
  const units = cluster.units.filter(
    unit =>
      unit.ref.namespace === wanted.home &&
      unit.ref.name !== wanted.name &&
      fits(unit),
  );
  return neighboursAmong(cluster, units, wanted);
}

/** The neighbours' service account. Under lockdown, a unit without one has no rights. */
export function accountFor(
  draft: Draft,
  wanted: NewKustomization,
): string | undefined {
  const locked = fluxRunsWith(draft.cluster, 'default-service-account');
  const accountOf = ({ object }: Unit): string =>
    object?.spec?.serviceAccountName ?? '';
  const neighbours = neighboursOf(
    draft,
    wanted,
    unit => unit.directory !== undefined && !(locked && !accountOf(unit)),
  );
  const controller = locked && wanted.home === FLUX_SYSTEM;
  return (
    mostCommon(neighbours.map(accountOf)) ||
    (controller ? 'kustomize-controller' : undefined)
  );
}

/** The settings that a new Kustomization copies from its neighbours. */
export function fluxHabits(
  draft: Draft,
  file: string,
  wanted: NewKustomization,
): Partial<KustomizationOptions> {
  const siblings = unitsNear(draft, file).filter(
    unit =>
      unit.parent && unit.directory !== undefined && !isFoothold(unit.object),
  );
  const labelled = siblings.map(({ ref, object }) => ({
    name: ref.name,
    labels: object?.spec?.commonMetadata?.labels,
  }));
  return {
    ...pick(siblings[0]?.object?.spec, 'interval', 'retryInterval', 'timeout'),
    serviceAccountName: accountFor(draft, wanted),
    commonLabels: habitualLabels(labelled, wanted.name),
  };
}

/** The neighbours' way to decrypt, with a note where the key is not in sight. */
export function decryptionFor(
  draft: Draft,
  file: string,
  namespace: string | undefined,
): JsonObject {
  const decrypting = unitsNear(draft, file).filter(
    unit => unit.object?.spec?.decryption,
  );
  const local = decrypting.find(unit => unit.ref.namespace === namespace);
  const decryption = (local ?? decrypting[0])?.object?.spec.decryption ?? {
    provider: 'sops',
    secretRef: { name: 'sops-age' },
  };
  if (!local && decryption.secretRef) {
    const { name } = decryption.secretRef;
    draft.findings.push(
      note(
        'decryption-key-needed',
        `Flux decrypts with the Secret \`${name}\` in \`${namespace}\`, which no Kustomization there uses yet.`,
        `If it is missing: \`kubectl -n ${namespace} create secret generic ${name} --from-file=age.agekey\`.`,
        { path: file },
      ),
    );
  }
  return decryption;
}

export function sourceRefFrom(source: ObjectRef): JsonObject {
  return withoutEmpty(pick(source, 'kind', 'name', 'namespace'));
}

/** The neighbours' source, or else any that holds a folder of this repository, and its path there. */
export function sourceOf(
  draft: Draft,
  directory: string,
  wanted: NewKustomization,
): { source: ObjectRef; path: string } {
  const { cluster } = draft;
  const holds = ({ sourceRef }: Unit) =>
    cluster.sources.some(
      ({ ref, pathOf }) =>
        sourceRef && sameRef(ref, sourceRef) && pathOf(directory) !== undefined,
    );
  const [near] = nearestFirst(
    neighboursOf(draft, wanted, holds),
    unit => unit.directory ?? '',
    directory,
  );
  const found = fluxPathOf(cluster, directory, near?.sourceRef);
  if (!found) {
    throw unreached(cluster, directory);
  }
  return { source: found.sourceRef, path: found.path };
}
