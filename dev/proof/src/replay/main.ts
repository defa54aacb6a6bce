import { resolvePackagePath } from '@backstage/backend-plugin-api';
import { Finding } from '@operator-onboarding/backstage-plugin-operators-common';
// eslint-disable-next-line @backstage/no-undeclared-imports -- this package is never built, so nothing inlines the core
import {
  auditRepository,
  Facts,
  isError,
  judgeChange,
  parseRecipe,
  Recipes,
  RepositoryReader,
  Snapshot,
} from '@operator-onboarding/backstage-plugin-operators-core';
import { countBy, groupBy } from 'lodash';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { Clone } from './Clone';

const USAGE =
  'Usage: yarn replay <clone> --url <its URL> [--cluster <name>=<path>]... [--commits 20] [--skip 0] [--structural] [--path <pattern>]... [--audit] [--warnings]';

const unread = () => ({ proven: false as const, reason: 'nothing is read' });
const facts: Facts = {
  kubernetesVersion: unread,
  crd: unread,
  object: unread,
  list: unread,
  published: unread,
  secretManifest: unread,
};

function builtInRecipes(): Recipes {
  const folder = resolvePackagePath(
    '@operator-onboarding/backstage-plugin-operators-node',
    'recipes',
  );
  return new Recipes(
    readdirSync(folder)
      .filter(file => file.endsWith('.yaml'))
      .map(file => parseRecipe(readFileSync(join(folder, file), 'utf8'), file)),
  );
}

function print(findings: Finding[]): void {
  for (const same of Object.values(groupBy(findings, 'message'))) {
    const [{ severity, code, message, place }] = same;
    console.log(
      `  ${severity} ${code} ${place.path}:${place.line} (x${same.length}) ${message}`,
    );
  }
}

function main(): void {
  const { values, positionals } = parseArgs({
    options: {
      url: { type: 'string' },
      cluster: { type: 'string', multiple: true, default: [] },
      commits: { type: 'string', default: '20' },
      skip: { type: 'string', default: '0' },
      structural: { type: 'boolean', default: false },
      path: { type: 'string', multiple: true },
      audit: { type: 'boolean' },
      warnings: { type: 'boolean' },
    },
    allowPositionals: true,
  });
  if (positionals.length !== 1 || !values.url) {
    console.error(USAGE);
    process.exit(2);
  }
  const clone = new Clone(positionals[0]);
  const recipes = builtInRecipes();
  const settings = {
    url: values.url,
    clusters: values.cluster
      .map(text => text.split('='))
      .map(([name, path]) => ({ name, path })),
  };
  const shown = (findings: Finding[]) =>
    findings.filter(each => isError(each) || values.warnings);
  let snapshot = Snapshot.of('', new Map());
  const read = (reader: RepositoryReader, commit: string) => {
    snapshot = snapshot.next(commit, clone.filesAt(commit));
    return reader.read(snapshot, settings);
  };
  // A reader holds one commit at a time.
  const readers = [new RepositoryReader(), new RepositoryReader()];

  if (values.audit) {
    const repository = read(readers[0], 'HEAD');
    const findings = auditRepository({ repository, recipes, facts });
    print(shown(findings));
    console.log(
      `${repository.clusterNames.length} clusters:`,
      JSON.stringify(
        countBy(findings, each => `${each.severity} ${each.code}`),
      ),
    );
    return;
  }
  const outcomes = clone
    .commits({
      count: Number(values.commits),
      skip: Number(values.skip),
      structural: values.structural,
      paths: values.path,
    })
    .map(commit => {
      const before = read(readers[0], `${commit}^`);
      const after = read(readers[1], commit);
      const judged = judgeChange({ before, after, recipes, facts });
      if (shown(judged.findings).length > 0) {
        console.log(commit.slice(0, 10), clone.subjectOf(commit));
        print(shown(judged.findings));
      }
      return judged;
    });
  const reaching = outcomes.filter(({ clusters }) => clusters.length > 0);
  const failing = outcomes.filter(({ findings }) => findings.some(isError));
  console.log(
    `${outcomes.length} commits: ${reaching.length} change a cluster's objects, ${failing.length} get an error`,
  );
}

main();
