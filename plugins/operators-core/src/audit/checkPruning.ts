import {
  Finding,
  refOf,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { difference, intersection, isEqual } from 'lodash';
import { error, warning } from '../base/findings';
import { KINDS } from '../base/kinds';
import { sameKind, sameRef } from '../base/objects';
import { ClusterDiff, placeOf } from '../checks/ClusterDiff';
import { placeOfField } from '../checks/places';
import { originsOf } from '../recipes/archivesOf';
import { mappingsIn } from '../repository/fields';
import { DeployedObject } from '../repository/types';
import { isManifest } from '../yaml/readYaml';
import { checkHolders } from './checkHolders';
import { byWorkload, dataIn, destroysData, firstFew } from './data';
import {
  fateOf,
  isLost,
  isSuspendedRelease,
  keepingLineOf,
  leavesItsUnit,
  reinstallingField,
} from './losses';
import { isEdited, placeOfRemoved } from './places';
import { isSetAside } from './unappliedFiles';

/** The new object that takes the place of one that is gone, under another name or namespace. */
function successorOf({ added, removed }: ClusterDiff, old: DeployedObject) {
  const alike = added.filter(({ ref }) => sameKind(ref, old.ref));
  const [came, went] = [added, removed].map(objects =>
    objects.filter(
      ({ ref, unit }) =>
        sameKind(ref, old.ref) &&
        ref.namespace === old.ref.namespace &&
        sameRef(unit.ref, old.unit.ref),
    ),
  );
  // Claims are too common for one in and one out to be the same.
  const isSwap =
    came.length === 1 &&
    went.length === 1 &&
    !sameKind(old.ref, KINDS.volumeClaim);
  return (
    alike.find(({ ref }) => ref.name === old.ref.name) ??
    alike.find(({ declaredAt }) => isEqual(declaredAt, old.declaredAt)) ??
    alike.find(
      ({ ref, object }) =>
        ref.namespace === old.ref.namespace &&
        isEqual(object.spec, old.object.spec),
    ) ??
    (isSwap ? came[0] : undefined)
  );
}

/**
 * A file that stays in Git for an object, and that no cluster applies any more:
 * a kustomization that led to it, or its manifest, where that was or has moved.
 */
function strandedFileOf({ input }: ClusterDiff, old: DeployedObject) {
  const [before, after] = [input.before.snapshot, input.after.snapshot];
  const { path, document } = old.declaredAt;
  const written = before.yaml(path)?.documents[document];
  const declares = (file: string) =>
    after
      .yaml(file)
      ?.documents.some(
        other =>
          isManifest(written) &&
          isManifest(other) &&
          sameRef(refOf(other), refOf(written)),
      );
  const isNew = (file: string) =>
    !before.has(file) && !isSetAside(file) && /\.ya?ml$/.test(file);
  const isApplied = (file: string) =>
    input.after.clusterNames.some(name =>
      input.after.cluster(name)!.reached.has(file),
    );
  // Whoever deletes an overlay means it, even if its base stays for later use.
  const staying = old.via.every(file => after.has(file))
    ? [...old.via, path]
    : [];
  const candidates = declares(path)
    ? staying
    : after.changedSince(before).filter(file => isNew(file) && declares(file));
  return candidates.find(file => !isApplied(file));
}

/** Whether a unit gets a remote base or a chart that it did not have, and which may hold the same objects. */
function gainsRemote({ before, after }: ClusterDiff, { unit }: DeployedObject) {
  const [was, is] = [before, after].map(({ kustomizations }) =>
    kustomizations
      .filter(each => sameRef(each.unit.ref, unit.ref))
      .flatMap(({ remotes, content }) => [
        ...remotes,
        ...mappingsIn(content.helmCharts),
      ]),
  );
  return is.length > was.length;
}

function startsEmpty({ input }: ClusterDiff, { ref, object }: DeployedObject) {
  const { volumeName, dataSource, dataSourceRef } = object.spec ?? {};
  const kind = input.recipes.kind(ref)?.kind;
  return kind
    ? originsOf(kind, object).length === 0
    : !(volumeName ?? dataSource ?? dataSourceRef);
}

function explainLoss(diff: ClusterDiff, group: DeployedObject[]): Finding {
  const [old] = group;
  const [what, from] = [firstFew(group), old.unit.ref.name];
  const report = destroysData(diff, old) ? error : warning;
  const protect = `annotate it with \`${keepingLineOf(old)}\`, and let the cluster apply that before this change`;
  const moved = diff.after.find(old.ref);
  if (moved) {
    return report(
      'data-destroyed',
      `${what} ${fateOf(diff, old)}.`,
      `First ${protect}.`,
      placeOf(diff, moved),
    );
  }
  const successor = successorOf(diff, old);
  if (successor) {
    const key = successor.ref.name === old.ref.name ? 'namespace' : 'name';
    const fresh = startsEmpty(diff, successor) ? 'new, empty' : 'new';
    return report(
      'data-destroyed',
      `Changing the ${key} from \`${old.ref[key]}\` to \`${successor.ref[key]}\` makes a ${fresh} ${old.ref.kind}, and \`${from}\` deletes ${what}.`,
      `Keep the ${key}. To move the data, add the new one beside the old, and remove the old one afterwards.`,
      isEdited(diff, successor.declaredAt.path)
        ? placeOf(diff, successor, `/metadata/${key}`)
        : placeOfRemoved(diff, old),
    );
  }
  const stranded = strandedFileOf(diff, old);
  if (stranded) {
    return (gainsRemote(diff, old) ? warning : report)(
      'data-destroyed',
      `No cluster would apply \`${stranded}\` any more, so \`${from}\` deletes ${what}.`,
      'Keep the file applied. If the data is meant to go, delete the file too.',
      placeOfRemoved(diff, old),
    );
  }
  // Whoever deletes a manifest, or patches it out, asks for this. As an error it could never be merged.
  return warning(
    'data-destroyed',
    `Merging this deletes ${what} from the cluster.`,
    `Take a backup first. To keep the data, ${protect}.`,
    placeOfRemoved(diff, old),
  );
}

function explainReinstall(diff: ClusterDiff, old: DeployedObject): Finding[] {
  const field = reinstallingField(diff, old);
  return field
    ? [
        warning(
          'data-destroyed',
          `Changing \`${field}\` makes Flux uninstall the HelmRelease \`${old.ref.name}\`, and install it anew. It asks for a volume, whose data may go or be left behind.`,
          `Keep \`${field}\` as it is, or take a backup first.`,
          placeOfField(diff, diff.after.find(old.ref)!, `/spec/${field}`),
        ),
      ]
    : [];
}

/** A change deletes no data by a rename, a move or a slip. */
export function checkPruning(diff: ClusterDiff): Finding[] {
  const leaving = diff.before.objects.filter(each => leavesItsUnit(diff, each));
  const changesRelease = diff.changed.some(({ ref }) =>
    sameKind(ref, KINDS.helmRelease),
  );
  if (leaving.length === 0 && !changesRelease) {
    return [];
  }
  const data = dataIn(diff);
  const lost = intersection(data, leaving).filter(
    each => !isSuspendedRelease(each) && isLost(diff, each),
  );
  const survivors = difference(data, lost);
  return [
    ...byWorkload(diff, 'before', lost).map(group => explainLoss(diff, group)),
    ...survivors.flatMap(each => explainReinstall(diff, each)),
    ...checkHolders(diff, leaving, survivors),
  ];
}
