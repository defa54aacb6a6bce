import { Files } from '@internal/sandbox';
import { workloadEntityName } from '@operator-onboarding/backstage-plugin-operators-common';
import { dump } from 'js-yaml';
import { mapKeys, mapValues, times } from 'lodash';
import {
  configMap,
  database,
  deployment,
  gitRepository,
  namespace,
  OPERATOR,
  operatorChart,
  service,
  unit,
} from './manifests';

/** A cluster has 9 files, and 7 more for each app. Each app has one database. */
export interface FleetSize {
  clusters: number;
  apps: number;
}

type Documents = Record<string, object[]>;

export const clusterNames = (count: number) => times(count, n => `c${n}`);
export const appNames = (count: number) => times(count, n => `app${n}`);
export const entryPointOf = (name: string) => `applications/overlays/${name}`;

/** The name of the catalog entity of an app's database. */
export const databaseEntityName = (app: string) =>
  workloadEntityName({
    group: 'acid.zalan.do',
    kind: 'postgresql',
    namespace: app,
    name: `${app}-db`,
  });

const kustomization = (resources: string[], fields = {}) => ({
  apiVersion: 'kustomize.config.k8s.io/v1beta1',
  kind: 'Kustomization',
  ...fields,
  resources,
});

function folder(path: string, files: Documents, fields = {}): Documents {
  const listed = {
    ...files,
    'kustomization.yaml': [kustomization(Object.keys(files), fields)],
  };
  return mapKeys(listed, (_, name) => `${path}/${name}`);
}

/** The Flux Kustomizations below a cluster's entry point. */
export function unitsOf(cluster: string, apps: number) {
  const services = `${entryPointOf(cluster)}/services`;
  return [
    unit(OPERATOR, `${services}/${OPERATOR}`),
    ...appNames(apps).map(app => unit(app, `${services}/${app}`, OPERATOR)),
  ];
}

function clusterFiles(cluster: string, apps: number, url: string): Documents {
  const root = entryPointOf(cluster);
  const [repository, release] = operatorChart();
  const units = unitsOf(cluster, apps).map(one => [
    `${one.metadata.name}.yaml`,
    [one],
  ]);
  return Object.assign(
    {
      [`${root}/kustomization.yaml`]: [
        kustomization(['flux-system', 'services/fluxcd']),
      ],
    },
    folder(`${root}/flux-system`, {
      'gotk-sync.yaml': [gitRepository(url), unit('flux-system', root)],
    }),
    folder(`${root}/services/fluxcd`, Object.fromEntries(units)),
    folder(`${root}/services/${OPERATOR}`, {
      'namespace.yaml': [namespace(OPERATOR)],
      'repository.yaml': [repository],
      'release.yaml': [release],
    }),
    ...appNames(apps).map(app =>
      folder(
        `${root}/services/${app}`,
        {
          'namespace.yaml': [namespace(app)],
          'config.yaml': [configMap(app, cluster)],
          'deployment.yaml': [deployment(app)],
          'service.yaml': [service(app)],
          'database.yaml': [database(app)],
        },
        { namespace: app },
      ),
    ),
  );
}

/** A Flux repository in which no two clusters share a file. */
export function fleetFiles({ clusters, apps }: FleetSize, url: string): Files {
  const documents: Documents = Object.assign(
    {},
    ...clusterNames(clusters).map(name => clusterFiles(name, apps, url)),
  );
  const options = { skipInvalid: true, noRefs: true };
  return mapValues(documents, file =>
    file.map(document => dump(document, options)).join('---\n'),
  );
}

/** A request for one more database, by default in a new namespace. */
export const databaseRequest = (
  name: string,
  clusters: string[],
  into = name,
) => ({
  verb: 'create',
  preset: 'zalando-postgres/database',
  clusters,
  namespace: into,
  name,
});
