import { JsonObject } from '@backstage/types';
import { Recipe } from '../../recipes/types';
import { stringsIn } from '../../repository/fields';
import { getAt } from '../../yaml/pointer';
import { describeInstall } from '../describeInstall';
import { required } from '../required';
import {
  ChartContent,
  Footprint,
  KEEP_CRDS_AND_NAMESPACES,
  USUAL_KINDS,
} from '../stage';
import { Install, Installation } from '../types';
import { chartRelease } from './chartRelease';
import { chartOrigin } from './recognise';
import { mergeValues, valuesOf } from './values';

export function chartFootprint(
  recipe?: Recipe,
  values: JsonObject = {},
  renders = recipe?.methods.helm?.renders,
): Footprint {
  const { watch } = recipe?.methods.helm ?? {};
  // A chart writes a RoleBinding into each namespace that it watches.
  const watched = watch ? stringsIn(getAt(values, watch.namespaces)) : [];
  return {
    kinds: [...USUAL_KINDS, ...(renders?.kinds ?? [])],
    namespaces: [...(renders?.namespaces ?? []), ...watched],
  };
}

export function chartOf(
  { name, recipe, options }: Install,
  chartVersion: string,
): ChartContent {
  const helm = recipe?.methods.helm;
  const repository = required(
    options.helm?.repository ?? helm?.repository,
    'helm.repository',
  );
  return {
    type: 'chart',
    repository: repository.replace(/\/+$/, ''),
    chart: options.helm?.chart ?? helm?.chart ?? name,
    version: chartVersion,
    // A recipe's Deployment names hold only for a release named after its chart.
    releaseName: helm?.chart ?? name,
    values: mergeValues(helm?.values, valuesOf(options, recipe)),
  };
}

export const helmInstall: Installation = {
  takes: ['helm', 'chartVersion', 'values', 'resources', 'args'],
  offeredBy: recipe => recipe.methods.helm !== undefined,
  sourceIn: options => options.helm?.repository !== undefined,
  originIn: ({ helm }, name) =>
    helm && chartOrigin(helm.chart ?? name, helm.repository, undefined),
  render(install) {
    const { name, recipe, options } = install;
    const { chart, version, findings, ...release } = chartRelease(
      options,
      recipe,
    );
    const values = mergeValues(release.values, options.values);
    const namespace =
      options.namespace ??
      recipe?.methods.helm?.namespace ??
      recipe?.namespace ??
      name;
    return {
      namespace,
      version,
      namespaceProvided: false,
      findings,
      stages: [
        {
          name,
          role: 'operator',
          service: name,
          description: describeInstall(install, version),
          namespace,
          content: chartOf(
            { ...install, options: { ...options, values } },
            chart,
          ),
          after: [],
          footprint: chartFootprint(recipe, values),
          keep: KEEP_CRDS_AND_NAMESPACES,
        },
      ],
    };
  },
};
