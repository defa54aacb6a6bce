import { Finding } from '@operator-onboarding/backstage-plugin-operators-common';
import { differenceBy } from 'lodash';
import { note, warning } from '../base/findings';
import { shellCommand } from '../base/shellCommand';
import { footholdOf, unitsFolder } from '../repository/foothold';
import { nameOf, parentOf } from '../repository/paths';
import { Cluster } from '../repository/types';
import { addDocument } from './addDocument';
import { Draft, taken } from './Draft';
import { register, unreached } from './register';
import { NewFoothold } from './types';
import { createIndex } from './writeFolder';
import { WRITERS } from './writers';

function announce(
  cluster: Cluster,
  { root, file, byHand }: NewFoothold,
): Finding {
  const where = cluster.destination
    ? 'the cluster that runs Argo CD'
    : `\`${cluster.name}\``;
  return byHand
    ? warning(
        'applied-by-hand',
        `Nothing in Git can give \`${cluster.name}\` a new unit, so the merge alone does not apply the new folder \`${root}\`.`,
        `After the merge, run \`${shellCommand(['kubectl', 'apply', '-f', file])}\` once, on ${where}. Later changes need no step by hand.`,
        { path: file },
      )
    : note(
        'layout-unsure',
        `The units of \`${cluster.name}\` prove no place for some of these files, so they get the new folder \`${root}\`.`,
        "To choose another place, set the cluster's `layout` to your own path patterns.",
        { path: file },
      );
}

/** Writes an empty foothold, and proves that the cluster gets its unit unharmed. */
export function takeFoothold(draft: Draft, foothold: NewFoothold): void {
  const { cluster } = draft;
  const { root, file, byHand } = foothold;
  const folder = unitsFolder(root);
  if (draft.snapshot.isDirectory(folder)) {
    throw taken(`The folder \`${folder}\``, folder);
  }
  const unit = WRITERS[cluster.engine].footholdUnit(draft, foothold);
  createIndex(draft, folder, { resources: byHand ? [nameOf(file)] : [] });
  if (byHand) {
    draft.create(file, [unit]);
  } else if (parentOf(file) === root) {
    // This kustomization file keeps the entry point from applying the rest of the folder.
    draft.create(file, [unit]);
    createIndex(draft, root, { resources: [nameOf(file)] });
    register(draft, root);
  } else {
    addDocument(draft, file, unit);
  }
  // A patch that is meant for the units around it may redirect it, or fail on it.
  const { clusterAfter } = draft;
  const faults = differenceBy(
    clusterAfter.findings,
    cluster.findings,
    'message',
  );
  if (footholdOf(clusterAfter)?.directory !== folder || faults.length > 0) {
    throw unreached(cluster, file);
  }
  draft.findings.push(announce(cluster, foothold));
}
