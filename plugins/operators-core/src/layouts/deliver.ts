import {
  refOf,
  stringifyObjectRef,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { uniq } from 'lodash';
import { error, located, Refusal } from '../base/findings';
import { sameKind, sameRef } from '../base/objects';
import { Stage } from '../methods/stage';
import { Repository } from '../repository/types';
import { clusterOf, Draft, taken } from './Draft';
import { placementsFor } from './placements';
import { register, unreached } from './register';
import { takeFoothold } from './takeFoothold';
import { Delivery, DeliveryOptions, Placement } from './types';
import { createIndex } from './writeFolder';
import { WRITERS } from './writers';

/** Refuses unless the cluster gets each written object once, under the name that it was written with. */
function requireApplied(draft: Draft, directory: string): void {
  const { objects } = draft.clusterAfter;
  for (const ref of draft.expected.map(refOf)) {
    const name = `\`${stringifyObjectRef(ref)}\``;
    const found = objects.filter(
      ({ ref: other }) =>
        sameRef(other, ref) ||
        (!ref.namespace && sameKind(other, ref) && other.name === ref.name),
    );
    if (found.length > 1) {
      throw taken(name, draft.cluster.find(found[0].ref)?.declaredAt.path);
    }
    if (found.length > 0) {
      continue;
    }
    const moved = objects.find(
      other =>
        sameKind(other.ref, ref) &&
        draft.edits.has(other.declaredAt.path) &&
        !draft.before.snapshot.has(other.declaredAt.path),
    );
    if (!moved) {
      throw unreached(draft.cluster, directory);
    }
    throw new Refusal(
      error(
        'place-renames',
        `In \`${directory}\`, ${name} would become \`${stringifyObjectRef(moved.ref)}\`.`,
        'Use the namespace that this folder sets, or another folder.',
        { path: directory, field: 'namespace' },
      ),
    );
  }
}

function deliverTo(
  repository: Repository,
  clusterName: string,
  stage: Stage,
  placement: Placement,
  { after, facts }: DeliveryOptions,
): Delivery {
  // A foothold is taken in a draft of its own, so that the stage finds it in the cluster.
  const first = new Draft(repository, clusterName, facts);
  if (placement.foothold) {
    takeFoothold(first, placement.foothold);
  }
  const draft = placement.foothold
    ? new Draft(first.after, clusterName, facts)
    : first;
  const { cluster } = draft;
  for (const [folder, fields] of Object.entries(placement.indexes ?? {})) {
    if (!draft.snapshot.isDirectory(folder)) {
      createIndex(draft, folder, fields);
      register(draft, folder);
    }
  }
  const unit = WRITERS[cluster.engine].deliver(
    draft,
    placement.stage ?? stage,
    placement,
    after,
  );
  requireApplied(draft, placement.directory);
  const findings = uniq([
    ...first.findings,
    ...(placement.findings ?? []),
    ...draft.findings,
  ]);
  return {
    edits: new Map([...first.edits, ...draft.edits]),
    unit: unit.ref,
    directory: unit.directory === undefined ? undefined : placement.directory,
    encrypted: draft.encrypted,
    findings: located(findings, { cluster: cluster.name }),
    repository: draft.after,
  };
}

const isOfBrokenFile = ({ findings }: Refusal) =>
  findings[0].code === 'file-not-editable';

/**
 * The file edits that make a cluster apply a stage, in the first place of its
 * layout where that works. Where none does, it throws the first one's refusal.
 */
export function deliver(
  repository: Repository,
  clusterName: string,
  stage: Stage,
  options: DeliveryOptions,
): Delivery {
  const cluster = clusterOf(repository, clusterName);
  const refusals: Refusal[] = [];
  for (const placement of placementsFor(repository, cluster, stage, options)) {
    // A file that the user must repair is no reason to leave their convention.
    if (placement.foothold && refusals.some(isOfBrokenFile)) {
      break;
    }
    try {
      return deliverTo(repository, clusterName, stage, placement, options);
    } catch (cause) {
      if (!(cause instanceof Refusal)) {
        throw cause;
      }
      refusals.push(cause);
    }
  }
  const [refusal = unreached(cluster, cluster.entryPoint)] = refusals;
  throw new Refusal(...located(refusal.findings, { cluster: clusterName }));
}
