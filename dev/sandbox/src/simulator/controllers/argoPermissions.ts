import { sourcesOf } from '../../build/argocd/buildApplication';
import { checkProject, permitsLive } from '../../build/argocd/checkProject';
import { isCrd } from '../../kubernetes/crds';
import { Manifest, ref } from '../../kubernetes/manifests';
import { LiveObjects } from '../LiveObjects';
import { Keep } from '../Ownership';
import { annotation } from './argoComparison';

/** An Application's AppProject, as the cluster has it now. The Applications that a clone began with are held to none. */
async function projectOf(
  application: Manifest,
  live: LiveObjects,
): Promise<Manifest | undefined> {
  const { apiVersion, metadata, spec } = application;
  return live.isInherited(application)
    ? undefined
    : live.find(
        ref(apiVersion, 'AppProject', spec.project, metadata.namespace),
      );
}

/** Throws where its project forbids an Application, or one of these objects. */
export async function checkLiveProject(
  application: Manifest,
  objects: Manifest[],
  live: LiveObjects,
): Promise<void> {
  const project = await projectOf(application, live);
  checkProject(application, sourcesOf(application), objects, project);
}

/** What Argo CD does not delete, when it leaves Git or its Application goes. */
export function keepFor(application: Manifest, live: LiveObjects): Keep {
  const { metadata, spec } = application;
  const rules = {
    pruned: {
      isOn: spec.syncPolicy?.automated?.prune,
      option: /Prune=(false|confirm)/,
    },
    orphaned: {
      isOn: metadata.finalizers?.some((name: string) =>
        name.startsWith('resources-finalizer.argocd'),
      ),
      option: /Delete=(false|confirm)/,
    },
  };
  return async (object, when) => {
    const project = await projectOf(application, live);
    return (
      !rules[when].isOn ||
      rules[when].option.test(annotation(object, 'sync-options') ?? '') ||
      // Argo CD tracks no CRD.
      isCrd(object) ||
      Boolean(project && !permitsLive(project, object))
    );
  };
}
