import { NotFoundError } from '@backstage/errors';
import {
  Choices,
  MethodChoice,
  MethodName,
  PresetChoice,
  PresetForm,
  RecipeChoice,
} from '@operator-onboarding/backstage-plugin-operators-common';
import {
  methodChoices,
  Preset,
  offeringRestore,
  presetSchema,
  Recipe,
  sameKind,
} from '@operator-onboarding/backstage-plugin-operators-core';
import { union } from 'lodash';
import { Viewer } from './Viewer';
import { workloadValues } from './workloadChoices';

function presetChoice(preset: Preset, recipe: Recipe): PresetChoice {
  const { id, title, description, primary, parent, maxNameLength } = preset;
  const kind = recipe.kinds.find(each => sameKind(each, primary));
  const joined = parent && recipe.kinds.find(each => sameKind(each, parent));
  return {
    id,
    title,
    description,
    primary,
    parent,
    namespaced: kind?.scope !== 'Cluster',
    maxNameLength,
    secrets: preset.secrets.map(slot => ({
      name: slot.name,
      title: slot.title,
      keys: slot.keys,
      onlyIf: slot.onlyIf,
    })),
    // A part that has credentials of its own is a user of what it joins.
    connectable: Boolean(
      joined ? joined.connect?.users && kind?.connections : kind?.connect,
    ),
    restore: preset.restore && { inherits: preset.restore.inherits },
  };
}

function recipeChoice(recipe: Recipe): RecipeChoice {
  const { name, title, description, namespace, methods } = recipe;
  const { olm, 'base-repo': baseRepo } = methods;
  return {
    name,
    title,
    description,
    namespace,
    methods: union(
      Object.keys(methods) as MethodName[],
      methodChoices(recipe).flatMap(each => (each.offered ? each.name : [])),
    ),
    versions: recipe.versions.map(({ version }) => version),
    olm: olm && { package: olm.package, channel: olm.channel },
    baseRepo: baseRepo && {
      releases: baseRepo.releases.map(({ tag, version }) => ({ tag, version })),
    },
    requires: recipe.requires.operators.map(each => each.name),
    presets: recipe.presets.map(preset => presetChoice(preset, recipe)),
  };
}

export function recipeChoices(viewer: Viewer): Choices<RecipeChoice> {
  return { items: viewer.recipes.all.map(recipeChoice) };
}

export async function methodsOf(
  viewer: Viewer,
  query: { recipe?: string },
): Promise<Choices<MethodChoice>> {
  const recipe = viewer.recipes.named(query.recipe ?? '');
  if (query.recipe && !recipe) {
    throw new NotFoundError(`No recipe is called \`${query.recipe}\`.`);
  }
  return { items: methodChoices(recipe) };
}

export async function presetForm(
  viewer: Viewer,
  query: {
    preset: string;
    cluster?: string;
    version?: string;
    method?: MethodName;
    workload?: string;
  },
): Promise<PresetForm> {
  const found = viewer.recipes.preset(query.preset);
  if (!found) {
    throw new NotFoundError(`No recipe has the preset \`${query.preset}\`.`);
  }
  const { recipe } = found;
  const { cluster, workload: ref } = query;
  const preset = ref ? found.preset : offeringRestore(found.preset);
  const target = cluster ? await viewer.cluster(cluster) : undefined;
  const installed = target?.inventory.operators.find(
    ({ name }) => name === recipe.name,
  );
  const version = installed
    ? installed.version
    : (query.version ??
      (await target?.repository.run('versionToInstall', {
        cluster: target.name,
        recipe: recipe.name,
        method: query.method,
      })) ??
      recipe.versions[0]?.version);
  const current =
    cluster && ref ? await workloadValues(viewer, { cluster, ref }) : undefined;
  return {
    preset: presetChoice(preset, recipe),
    schema: presetSchema(preset, {
      recipe,
      operatorVersion: version,
      cluster: target?.cluster.settings ?? { name: '' },
      current: current?.values,
    }),
    operator: {
      name: recipe.name,
      installed: installed !== undefined,
      version,
    },
  };
}
