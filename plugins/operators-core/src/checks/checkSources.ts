import {
  Finding,
  ObjectRef,
  stringifyObjectRef,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { error } from '../base/findings';
import { KINDS } from '../base/kinds';
import { sameKind, sameRef } from '../base/objects';
import { artifactsOf, sourceReadBy } from '../repository/flux/FluxSources';
import { Cluster, DeployedObject } from '../repository/types';
import { ClusterDiff, placeOf } from './ClusterDiff';

const SOURCE_KINDS = [
  KINDS.gitRepository,
  KINDS.helmRepository,
  KINDS.ociRepository,
  KINDS.externalArtifact,
];

const READERS = [KINDS.kustomization, KINDS.helmRelease];

function sourceOf(deployed: DeployedObject): ObjectRef | undefined {
  return READERS.some(kind => sameKind(kind, deployed.ref))
    ? sourceReadBy(deployed)
    : undefined;
}

function provides(cluster: Cluster, source: ObjectRef): boolean {
  return (
    cluster.find(source) !== undefined ||
    cluster.sources.some(({ ref }) => sameRef(ref, source)) ||
    cluster.objects.some(deployed =>
      artifactsOf(deployed).some(({ ref }) => sameRef(ref, source)),
    )
  );
}

/** A source that Git lacks is there if others already use it, or if the cluster has it. */
function isElsewhere(
  { input, before }: ClusterDiff,
  source: ObjectRef,
): boolean {
  if (provides(before, source)) {
    return false;
  }
  if (
    before.objects.map(sourceOf).some(used => used && sameRef(used, source))
  ) {
    return true;
  }
  const kind = SOURCE_KINDS.find(each => sameKind(each, source));
  const live = kind && input.facts.object(before.name, kind, source);
  return Boolean(live?.proven && live.value);
}

/** Every `sourceRef` of a Kustomization or a HelmRelease resolves. */
export function checkSources(diff: ClusterDiff): Finding[] {
  const { after, changed, removed } = diff;
  return (removed.length > 0 ? after.objects : changed).flatMap(deployed => {
    const source = sourceOf(deployed);
    return !source || provides(after, source) || isElsewhere(diff, source)
      ? []
      : error(
          'source-missing',
          `\`${stringifyObjectRef(deployed.ref)}\` would read from the ${source.kind} \`${source.namespace}/${source.name}\`, which the repository does not give this cluster.`,
          'Add the source, or correct the name and namespace in the reference.',
          placeOf(diff, deployed),
        );
  });
}
