import { posix } from 'node:path';
import { KINDS } from '../../base/kinds';
import { keyLayer, withLayers } from '../helm/valueLayers';
import { identify, Recogniser } from '../recognition';
import { versionInChart } from '../versions';
import { isBasePath, OVERRIDES_KEY } from './install';
import { patchedChart } from './laterChart';

/** Flux Kustomizations that apply a service of an openCenter base repository. */
export const baseRepoOperators: Recogniser = context =>
  context.cluster.units.flatMap(unit => {
    const { cluster, recipes } = context;
    const path = unit.engine === 'flux' ? unit.external?.path : undefined;
    const identity =
      path === undefined
        ? undefined
        : identify(
            recipes,
            recipe => isBasePath(path, recipe),
            unit.object?.metadata.annotations,
          );
    const recipe = identity?.recipe;
    const base = recipe?.methods['base-repo'];
    if (!identity || !recipe || !base || !unit.declaredAt) {
      return [];
    }
    const namespace: string =
      unit.object?.spec?.targetNamespace ?? base.namespace ?? recipe.namespace;
    const source = unit.sourceRef && cluster.find(unit.sourceRef);
    const overrides = cluster.find({
      ...KINDS.secret,
      namespace,
      name: base.overrideSecret,
    });
    const chart = patchedChart(unit);
    const { group, kind } = KINDS.helmRelease;
    return {
      ...identity,
      ...withLayers(
        overrides ? [keyLayer(context, overrides, OVERRIDES_KEY)] : [],
      ),
      method: 'base-repo',
      version: chart
        ? versionInChart(chart, recipe)
        : base.releases.find(
            release => release.tag === String(source?.object.spec?.ref?.tag),
          )?.version,
      versionAt: source && { ...source.declaredAt, pointer: '/spec/ref' },
      namespace,
      declaredAt: unit.declaredAt,
      unit,
      overridesUnit: overrides?.unit,
      installer: recipe.methods.helm && {
        group,
        kind,
        namespace,
        name: posix.basename(base.service),
      },
      source: unit.sourceRef,
      deployments:
        base.deployments ??
        recipe.methods.helm?.deployments ??
        recipe.deployments,
    };
  });
