import { JsonObject } from '@backstage/types';
import {
  ObjectRef,
  stringifyObjectRef,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { compact, set } from 'lodash';
import { inventoryOf } from '../inventory/inventoryOf';
import { applicationLayers } from '../methods/helm/applicationLayers';
import { mergeValues } from '../methods/helm/values';
import { InstalledOperator, ValueLayer } from '../methods/InstalledOperator';
import { fileLayer } from '../methods/helm/valueLayers';
import { sourcesOf } from '../repository/argocd/applications';
import { helmFilePath } from '../repository/argocd/releaseOf';
import { mappingsIn, stringsIn } from '../repository/fields';
import { placeOfUnit } from '../repository/live/LiveUnits';
import { joinPath, nameOf } from '../repository/paths';
import { Cluster, Unit } from '../repository/types';
import { ClusterDiff, Side } from './ClusterDiff';

/** A Helm chart as one cluster gets it, whether or not it is an operator's. */
export interface Release {
  /** The same on both sides of a change. */
  id: string;
  /** Its HelmRelease, or else the unit that renders it. */
  ref: ObjectRef;
  /** The values that Git shows, merged. */
  values: JsonObject;
  /** The files that may set those, the strongest first. */
  paths: string[];
}

function releaseOf(
  ref: ObjectRef,
  chart: string | undefined,
  layers: ValueLayer[],
  path: string,
): Release {
  return {
    id: `${stringifyObjectRef(ref)} ${chart}`,
    ref,
    values: mergeValues(...layers.map(({ values }) => values)),
    paths: compact([...layers.map(({ at }) => at?.path).reverse(), path]),
  };
}

/** The entries of `valuesFrom` that set one value each. They win over all others. */
function targetedLayers(cluster: Cluster, helmRelease: ObjectRef) {
  const { namespace } = helmRelease;
  return mappingsIn(cluster.find(helmRelease)?.object.spec?.valuesFrom)
    .filter(({ kind, targetPath }) => kind === 'ConfigMap' && targetPath)
    .map(({ kind, name, valuesKey = 'values.yaml', targetPath }) => {
      const holder = cluster.find({ group: '', kind, name, namespace });
      const value = holder?.object.data?.[valuesKey];
      return { name, values: set({}, `${targetPath}`, value) };
    });
}

function installedRelease(cluster: Cluster, install: InstalledOperator) {
  const { installer, unit, origin, valueLayers, declaredAt } = install;
  return releaseOf(
    installer ?? unit.ref,
    origin?.name,
    [...valueLayers, ...(installer ? targetedLayers(cluster, installer) : [])],
    declaredAt.path,
  );
}

/** The chart of this repository that an Application renders. */
function localRelease(diff: ClusterDiff, side: Side, unit: Unit): Release {
  const { recipes, [side]: repository } = diff.input;
  const context = { ...repository, cluster: diff[side], recipes };
  const sources = sourcesOf(unit.object!);
  const index = sources.findIndex(({ helm }) => helm);
  const files = stringsIn(sources[index]?.helm.valueFiles).map(file =>
    helmFilePath(file, unit.object!, sources[index], repository),
  );
  const layers = [
    ...compact([joinPath(unit.chart!, 'values.yaml'), ...files]).map(path =>
      fileLayer(context, path),
    ),
    ...(index < 0 ? [] : applicationLayers(unit, index)),
  ];
  return releaseOf(unit.ref, undefined, layers, placeOfUnit(unit).path);
}

/** The Helm releases of a cluster, on one side of a change. */
export function releasesOf(diff: ClusterDiff, side: Side): Release[] {
  const { input, after, [side]: cluster } = diff;
  const { operators, otherInstalls } = inventoryOf(
    input[side],
    after.name,
    input.recipes,
  );
  // A local chart's values hold those of its dependencies.
  const installs = [...operators, ...otherInstalls].filter(
    ({ valueLayers, declaredAt }) =>
      valueLayers.length > 0 && nameOf(declaredAt.path) !== 'Chart.yaml',
  );
  const local = cluster.units.filter(
    ({ engine, chart, object }) =>
      engine === 'argocd' && chart !== undefined && object,
  );
  return [
    ...installs.map(install => installedRelease(cluster, install)),
    ...local.map(unit => localRelease(diff, side, unit)),
  ];
}
