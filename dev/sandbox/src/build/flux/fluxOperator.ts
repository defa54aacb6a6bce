import { dump } from 'js-yaml';
import { isMatch, uniqBy } from 'lodash';
import {
  idOf,
  Manifest,
  parseRendered,
  ref,
  stringifyManifests,
} from '../../kubernetes/manifests';
import { withTempDir } from '../../process/files';
import { run } from '../../process/run';
import { BuildContext } from '../BuildContext';
import { renderTemplates } from '../helm/renderTemplates';
import { Built, parseBuilt } from '../offlineCopy';

/** A FluxInstance's `sync`. */
export interface Sync {
  kind: string;
  url: string;
  ref?: string;
  path: string;
  name?: string;
}

/** The source and the Kustomization with which a cluster starts to follow a repository. */
export function syncObjects(sync: Sync, namespace = 'flux-system'): Manifest[] {
  const { kind, url, path, name = namespace } = sync;
  const revision = { [kind === 'OCIRepository' ? 'tag' : 'name']: sync.ref };
  return [
    {
      ...ref('source.toolkit.fluxcd.io/v1', kind, name, namespace),
      spec: { interval: '1m', url, ...(sync.ref && { ref: revision }) },
    },
    {
      ...ref(
        'kustomize.toolkit.fluxcd.io/v1',
        'Kustomization',
        name,
        namespace,
      ),
      spec: { interval: '10m', path, prune: true, sourceRef: { kind, name } },
    },
  ];
}

/** A FluxInstance's sync objects, under its patches. The controllers are left out. */
export async function buildFluxInstance({
  metadata,
  spec,
}: Manifest): Promise<Built> {
  if (!spec.sync) return { objects: [], remote: [] };
  const objects = syncObjects(spec.sync, metadata.namespace);
  const patches = (spec.kustomize?.patches ?? []).filter(
    ({ target, patch }: { target?: object; patch: string }) =>
      target ||
      objects.some(({ kind }) => parseRendered(patch)[0]?.kind === kind),
  );
  const files = {
    'sync.yaml': stringifyManifests(objects),
    'kustomization.yaml': dump({ resources: ['sync.yaml'], patches }),
  };
  const { stdout } = await withTempDir(files, dir =>
    run('kustomize', ['build', dir]),
  );
  return parseBuilt(stdout);
}

/** A ResourceSet's resources, once for each input. Of its providers, only static ones are read. */
export async function buildResourceSet(
  set: Manifest,
  { known }: BuildContext,
): Promise<Built> {
  const { inputs = [], inputsFrom = [], inputStrategy, steps } = set.spec;
  if (inputStrategy?.name === 'Permute')
    throw new Error('The sandbox cannot permute the inputs of a ResourceSet');
  const providers = known.filter(
    ({ kind, metadata }) =>
      kind === 'ResourceSetInputProvider' &&
      metadata.namespace === set.metadata.namespace &&
      inputsFrom.some(({ name, selector }: any) =>
        name
          ? name === metadata.name
          : isMatch(metadata.labels ?? {}, selector.matchLabels),
      ),
  );
  const isStatic = ({ spec }: Manifest) => spec.type === 'Static';
  const all: object[] = [
    ...inputs,
    ...providers.filter(isStatic).map(({ spec }) => spec.defaultValues),
  ];
  if (all.length === 0 && inputsFrom.length === 0) all.push({});

  const templates: string[] = (steps ?? [set.spec]).flatMap(
    ({ resources = [], resourcesTemplate = '' }) => [
      ...resources.map(resource => dump(resource, { lineWidth: -1 })),
      resourcesTemplate,
    ],
  );
  const texts = await renderTemplates(
    templates.flatMap(template =>
      all.map(each => ({
        text: asGoTemplate(template),
        data: { inputs: each },
      })),
    ),
    { failOnMissingKey: true },
  );
  const objects = texts
    .flatMap(parseRendered)
    .filter(
      ({ metadata }) =>
        metadata.annotations?.['fluxcd.controlplane.io/reconcile'] !==
        'disabled',
    );
  return {
    objects: uniqBy(objects, idOf),
    remote: providers
      .filter(each => !isStatic(each))
      .map(({ spec }) => spec.url),
  };
}

/** A ResourceSet's actions stand between `<<` and `>>`, and `inputs` is a function. */
function asGoTemplate(template: string): string {
  return template.replace(/<<(.*?)>>|{{/gs, (_, action?: string) =>
    action === undefined
      ? '{{ "{{" }}'
      : `{{${action.replace(/(?<![\w."$])inputs\b/g, '$$.inputs')}}}`,
  );
}
