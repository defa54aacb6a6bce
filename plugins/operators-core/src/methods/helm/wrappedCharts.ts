import { compact, isEqual } from 'lodash';
import { sourcesOf } from '../../repository/argocd/applications';
import { mappingsIn, stringsIn } from '../../repository/fields';
import { joinPath } from '../../repository/paths';
import { toPointer } from '../../yaml/pointer';
import { ValueLayer } from '../InstalledOperator';
import { identify, Recogniser } from '../recognition';
import { versionInChart } from '../versions';
import { applicationLayers } from './applicationLayers';
import {
  annotationsFor,
  chartOrigin,
  deploymentsOf,
  hasChart,
} from './recognise';
import { fileLayer, withLayers } from './valueLayers';

/** A dependency gets the values under its own name. */
function under(key: string, { name, values, at }: ValueLayer): ValueLayer {
  return {
    name,
    values: values && ((values[key] ?? {}) as ValueLayer['values']),
    at: at && { ...at, pointer: at.pointer + toPointer([key]) },
  };
}

/** The dependencies of a chart in this repository, which Argo CD renders. */
export const wrappedCharts: Recogniser = context =>
  context.cluster.units.flatMap(unit => {
    const { chart, object } = unit;
    if (chart === undefined || !object) {
      return [];
    }
    const path = joinPath(chart, 'Chart.yaml');
    const [content] = mappingsIn(context.snapshot.yaml(path)?.documents);
    const sources = sourcesOf(object);
    const index = sources.findIndex(source => source.helm);
    const helm = sources[index]?.helm;
    const layers = [
      ...['values.yaml', ...stringsIn(helm?.valueFiles)]
        .map(file => /^\$[^/]+\/(.*)/.exec(file)?.[1] ?? joinPath(chart, file))
        .filter(file => context.snapshot.has(file))
        .map(file => fileLayer(context, file)),
      // New values belong in the chart's files, unless the Application has some.
      ...(helm ? applicationLayers(unit, index) : []).filter(
        ({ values }) => !isEqual(values, {}),
      ),
    ];
    const dependencies = mappingsIn(content?.dependencies);
    const charts = dependencies.map(({ name, repository }) =>
      chartOrigin(name, repository, helm?.releaseName ?? unit.ref.name),
    );
    return dependencies.flatMap(({ name, alias, version }, at) => {
      const origin = charts[at];
      const identity =
        origin &&
        identify(
          context.recipes,
          hasChart(name),
          annotationsFor(unit, origin, compact(charts)),
          origin,
        );
      const values = withLayers(
        layers.map(layer => under(alias ?? name, layer)),
      );
      if (!identity || values.values?.enabled === false) {
        return [];
      }
      return {
        ...identity,
        ...values,
        method: 'helm',
        version: versionInChart(version, identity.recipe),
        versionAt: {
          path,
          document: 0,
          pointer: `/dependencies/${at}/version`,
        },
        namespace: object.spec.destination?.namespace ?? 'default',
        declaredAt: { path, document: 0 },
        unit,
        deployments: deploymentsOf(
          identity.recipe,
          helm?.releaseName ?? unit.ref.name,
          values.values?.fullnameOverride,
        ),
      };
    });
  });
