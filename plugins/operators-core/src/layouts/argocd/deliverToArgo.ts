import { JsonObject } from '@backstage/types';
import {
  ObjectRef,
  refOf,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { isEmpty } from 'lodash';
import { error, Refusal } from '../../base/findings';
import { sameRef } from '../../base/objects';
import { application, chartSources } from '../../engines/argocd/application';
import { argoFolder, helmChartsFolder } from '../../engines/argocd/argoFolder';
import { StageFolder } from '../../engines/stageFolder';
import { ChartContent, Stage } from '../../methods/stage';
import {
  folderSourceOf,
  IN_CLUSTER,
} from '../../repository/argocd/applications';
import { ARGO_NAMESPACE } from '../../repository/namespaces';
import { joinPath, nameOf, parentOf } from '../../repository/paths';
import { Cluster, Unit } from '../../repository/types';
import { writeYaml } from '../../yaml/writeYaml';
import { addUnit } from '../addDocument';
import { generatorOf } from '../builtIn/applicationSets';
import { followsGit } from '../carriers';
import { Draft, taken } from '../Draft';
import { jobFor } from '../jobs';
import { applierOf, unreached } from '../register';
import { Placement } from '../types';
import { fillFolder, writeFolder } from '../writeFolder';
import { allowInProject, forbiddenFor } from './allowInProject';
import { applicationsBeside, argoHabits, ownSource } from './argoHabits';
import { appliedByHand, unorderedFindings, waveFor } from './argoOrder';
import { parameterFile } from './parameterFile';

const unsupported = (message: string, remedy: string) =>
  new Refusal(error('engine-unsupported', message, remedy));

/** Whether an Application that is `like` the new one uses kustomize's `helmCharts`, which a stock Argo CD does not run. */
const inflatesCharts = (
  { kustomizations }: Cluster,
  like: (unit: Unit) => boolean,
) =>
  kustomizations.some(({ content, unit }) => content.helmCharts && like(unit));

function folderOf(stage: Stage): StageFolder {
  const { content } = stage;
  if (content.type === 'chart') {
    return helmChartsFolder(stage, content);
  }
  if (content.type === 'git' || content.valuesSecret) {
    throw unsupported(
      `\`${stage.name}\` needs a Flux HelmRelease, which Argo CD does not run.`,
      'Install by the method `helm`.',
    );
  }
  return argoFolder(stage, content);
}

/** The sources of a chart's Application, which holds no folder. */
function sourcesOfChart(stage: Stage, content: ChartContent): JsonObject[] {
  if (!isEmpty(stage.labels)) {
    throw unsupported(
      `Argo CD cannot label the objects of the chart \`${content.chart}\`.`,
      'Install by the method `manifests`, or enable Helm in kustomize and use `helmCharts` in one Application.',
    );
  }
  return chartSources(content);
}

function createApplication(
  draft: Draft,
  stage: Stage,
  { name, directory, configured }: Placement,
  unitFile: string,
  after: ObjectRef[],
): Unit {
  const { cluster } = draft;
  const { content } = stage;
  const parent = applierOf(draft, parentOf(unitFile), nameOf(unitFile));
  const byHand = parent && !followsGit(cluster, draft.before, parent);
  if (!parent || (byHand && !configured)) {
    throw unreached(cluster, unitFile);
  }
  const wanted = { job: jobFor(stage), namespace: stage.namespace, name };
  const inflate =
    !isEmpty(stage.labels) &&
    inflatesCharts(cluster, unit => !folderSourceOf(unit.object)?.plugin);
  let sources: JsonObject[];
  if (content.type === 'chart' && (!inflate || content.baseValues)) {
    sources = sourcesOfChart(stage, content);
  } else {
    writeFolder(draft, directory, folderOf(stage), stage.role === 'namespaces');
    sources = [{ ...ownSource(draft, wanted), path: directory }];
  }
  const beside = applicationsBeside(draft.snapshot, unitFile, name);
  const { projects, ...habits } = argoHabits(draft, parent, beside, wanted);
  const choices = projects.map(project =>
    application(stage, {
      ...habits,
      project,
      name,
      sources,
      refresh: draft.refreshesRetries,
      destination: {
        ...habits.destination,
        namespace: stage.namespace ?? habits.namespace,
      },
      wave: waveFor(cluster, stage.role, beside, after),
    }),
  );
  const object =
    choices.find(each => forbiddenFor(draft, stage, each).length === 0) ??
    choices[0];
  if (byHand) {
    draft.findings.push(appliedByHand(cluster, unitFile));
  }
  return addUnit(draft, unitFile, object, habits.namespace);
}

/** The folder of a stage under an ApplicationSet. Absent for a chart that the set's Applications cannot render. */
function generatedFolder(draft: Draft, stage: Stage, placement: Placement) {
  const { cluster } = draft;
  const { content } = stage;
  const { set } = generatorOf(cluster, placement.directory)!;
  const plugin = folderSourceOf(set.object.spec?.template)?.plugin?.name;
  const inflate = inflatesCharts(
    cluster,
    unit => folderSourceOf(unit.object)?.plugin?.name === plugin,
  );
  return content.type === 'chart' && (!inflate || content.baseValues)
    ? undefined
    : folderOf(stage);
}

/** A Git file generator finds a folder by a file of parameters in it. */
function writeParameters(
  draft: Draft,
  stage: Stage,
  { name, directory }: Placement,
): void {
  const { set, file } = generatorOf(draft.cluster, directory)!;
  if (!file || draft.snapshot.has(joinPath(directory, file.name))) {
    return;
  }
  const { name: cluster, server } = {
    ...IN_CLUSTER,
    ...draft.cluster.destination,
  };
  const content = parameterFile(file.parameters, {
    ...ownSource(draft, { job: jobFor(stage), namespace: stage.namespace }),
    name,
    cluster,
    server,
    path: directory,
    namespace: stage.namespace ?? set.ref.namespace ?? ARGO_NAMESPACE,
  });
  draft.write(
    joinPath(directory, file.name),
    file.name.endsWith('.json')
      ? `${JSON.stringify(content, null, 2)}\n`
      : writeYaml([content]),
  );
}

function generateApplication(
  draft: Draft,
  stage: Stage,
  placement: Placement,
  folder: StageFolder,
): Unit {
  const { directory } = placement;
  writeFolder(draft, directory, folder, stage.role === 'namespaces');
  writeParameters(draft, stage, placement);
  const { units } = draft.clusterAfter;
  const unit = units.find(other => other.directory === directory);
  const namesake = draft.cluster.units.find(
    other =>
      other.directory !== directory &&
      (unit
        ? sameRef(other.ref, unit.ref)
        : directory.endsWith(`/${other.ref.name}`)),
  );
  if (namesake) {
    throw taken(`The Application \`${namesake.ref.name}\``, namesake.directory);
  }
  if (!unit) {
    throw unreached(draft.cluster, directory);
  }
  return unit;
}

function write(
  draft: Draft,
  stage: Stage,
  placement: Placement,
  after: ObjectRef[],
): Unit {
  const { unitFile, directory, shared, name } = placement;
  if (unitFile) {
    return createApplication(draft, stage, placement, unitFile, after);
  }
  const set = !shared && generatorOf(draft.cluster, directory)?.set;
  if (!set) {
    return fillFolder(draft, placement, folderOf(stage));
  }
  const folder = generatedFolder(draft, stage, placement);
  if (folder) {
    return generateApplication(draft, stage, placement, folder);
  }
  const beside = joinPath(parentOf(set.declaredAt.path), `${name}.yaml`);
  return createApplication(draft, stage, placement, beside, after);
}

/** Only a plugin that runs sops makes Argo CD decrypt a listed file. */
function refuseEncrypted({ toDecrypt: [path] }: Draft, unit: Unit): void {
  const plugin = folderSourceOf(unit.object)?.plugin?.name ?? '';
  if (path && !/(?<!k)sops/.test(plugin)) {
    throw new Refusal(
      error(
        'engine-unsupported',
        `Argo CD cannot decrypt \`${path}\`: its Application uses no sops plugin.`,
        'Use a SealedSecret, an ExternalSecret, or the name of a Secret that exists.',
        { path, field: 'secrets' },
      ),
    );
  }
}

/** Writes a placed stage for Argo CD, and gives the unit that applies it. */
export function deliverToArgo(
  draft: Draft,
  stage: Stage,
  placement: Placement,
  after: ObjectRef[],
): Unit {
  const units = after.filter(ref => draft.cluster.unit(ref));
  const unit = write(draft, stage, placement, units);
  refuseEncrypted(draft, unit);
  const ownsUnit =
    stage.role !== 'namespaces' &&
    !placement.shared &&
    (unit.directory ?? placement.directory) === placement.directory;
  allowInProject(
    draft,
    stage,
    unit,
    ownsUnit ? [unit.ref] : draft.expected.map(refOf),
  );
  draft.findings.push(...unorderedFindings(draft.cluster, unit, units));
  return unit;
}
