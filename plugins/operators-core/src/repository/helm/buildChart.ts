import { Finding } from '@operator-onboarding/backstage-plugin-operators-common';
import { uniq } from 'lodash';
import { createHash } from 'node:crypto';
import { error, Refusal, warning } from '../../base/findings';
import { quotedList } from '../../base/quotedList';
import { shellCommand } from '../../base/shellCommand';
import { isManifest, readYaml } from '../../yaml/readYaml';
import { Build, emptyBuild, resourceOf } from '../kustomize/Build';
import { joinPath } from '../paths';
import { SourceTree } from '../SourceTree';
import { Surroundings } from '../Surroundings';
import { DocumentPlace } from '../types';
import { Chart, declaresUnits, mayRenderUnits, readChart } from './readChart';
import { ChartProblem, ChartRequest, Release } from './types';

/** What a chart in the repository deploys, as far as it could be rendered. */
export interface ChartBuild {
  build: Build;
  /** What stays unseen, and why. Empty where the whole chart was rendered. */
  hidden: Finding[];
  /** The rendering that it needs and was not given, by its key. */
  wanted?: [string, ChartRequest];
}

/** A release, and those of its inputs that the repository cannot give to `helm`. */
export interface ReleaseInGit {
  release: Release;
  unreadable: string[];
}

/** Whether a finding says that a chart hides some of a cluster's units. */
export function hidesUnits({ code, severity }: Finding): boolean {
  return code === 'not-followed' && severity === 'warning';
}

const NOT_RENDERED: ChartProblem = {
  reason: '`helm` has not rendered it with these files and values',
  remedy: 'Change the chart and its values by hand, in Git.',
};

/** Refuses to edit an object that a chart renders: a template is no manifest. */
export function requireManifest(
  { path, chart }: DocumentPlace,
  what: string,
): void {
  if (chart !== undefined) {
    throw new Refusal(
      error(
        'file-not-editable',
        `The Helm chart \`${chart || '.'}\` renders ${what}, so it cannot be edited in place.`,
        `Change \`${path}\` or the chart's values by hand.`,
        { path },
      ),
    );
  }
}

/** For a chart that is known to render units, but that only a chart repository has. */
export function remoteChart(name: string, path: string): ChartBuild {
  const finding = warning(
    'not-followed',
    `The Applications or Flux units that the Helm chart \`${name}\` renders are not seen, because it is not in this repository, and no chart is ever downloaded.`,
    'Check by hand that they do not already deploy what you add.',
    { path },
  );
  return { build: emptyBuild(), hidden: [finding] };
}

/** Helm heads each document with `# Source: <chart's name>/<template>`. */
function readOutput(
  output: string,
  directory: string,
  { files }: Chart,
  build: Build,
): ChartProblem | undefined {
  const resources: Build['resources'] = [];
  for (const text of output.split(/^(?=---\r?\n# Source: )/m)) {
    const template = /^# Source: [^/\n]+\/(.*)/m.exec(text)?.[1] ?? '';
    const path = (files[template] ?? files['Chart.yaml']).path!;
    const { documents, problem } = readYaml(text);
    if (problem && declaresUnits({ text })) {
      return {
        reason: `\`${path}\` renders YAML that cannot be read: ${problem.message}`,
        remedy: 'Repair the template.',
      };
    }
    for (const object of documents.filter(isManifest)) {
      const declaredAt = { path, document: 0, chart: directory };
      resources.push(resourceOf({ object, declaredAt }));
    }
  }
  build.resources = resources;
  return undefined;
}

/**
 * Builds a chart from its rendering, or asks for one. A chart that renders no
 * units is left alone, and gives nothing, unless it is an entry point.
 */
export function buildChart(
  tree: SourceTree,
  directory: string,
  { release, unreadable }: ReleaseInGit,
  options: Pick<Surroundings, 'renderings'> & { isEntry?: boolean },
): ChartBuild | undefined {
  const chart = readChart(tree, directory);
  if (!options.isEntry && !mayRenderUnits(chart, release.values)) {
    return undefined;
  }
  const home = tree.origin(directory) ?? directory;
  const result: ChartBuild = { build: emptyBuild(), hidden: [] };
  const hide = (what: string, { reason, remedy }: ChartProblem) =>
    result.hidden.push(
      warning(
        'not-followed',
        `The Applications or Flux units that ${what} Helm chart \`${home || '.'}\` renders are not seen, because ${reason}.`,
        remedy,
        { path: joinPath(home, 'Chart.yaml') },
      ),
    );
  for (const { path } of [...Object.values(chart.files), ...release.values]) {
    if (path) {
      result.build.reached.add(path);
    }
  }

  if (chart.unvendored.length > 0) {
    hide('a dependency of the', {
      reason: `the repository holds no copy of ${quotedList(uniq(chart.unvendored))}, and no chart is ever downloaded`,
      remedy: `Run \`${shellCommand(['helm', 'dependency', 'build', home || '.'])}\`, and commit the \`charts\` folder.`,
    });
  }
  if (unreadable.length > 0) {
    hide('the', {
      reason: `it depends on ${quotedList(unreadable)}, which \`helm\` cannot be given from this repository`,
      remedy:
        'Keep its values in a plain file here, or check by hand that the chart does not already deploy what you add.',
    });
  } else if (
    Object.keys(chart.files).some(path => /(^|\/)templates\/|\.tgz$/.test(path))
  ) {
    const request = { ...release, files: chart.files };
    const key = createHash('sha256')
      .update(JSON.stringify(request))
      .digest('hex');
    tree.files.useRendering(key);
    const rendering = options.renderings.get(key) ?? NOT_RENDERED;
    const problem =
      'output' in rendering
        ? readOutput(rendering.output, home, chart, result.build)
        : rendering;
    if (problem) {
      hide('the', problem);
    }
    result.wanted = rendering === NOT_RENDERED ? [key, request] : undefined;
  }
  return result;
}
