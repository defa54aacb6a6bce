import { createWriteStream, mkdirSync, readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { load } from 'js-yaml';
import { isEmpty, once } from 'lodash';
import { Clone, readClone } from '../clone/readClone';
import { buildPrograms } from '../controllers/programs';
import { buildFrontend } from '../portal/buildFrontend';
import { makeTempDir } from '../process/files';
import { DEMO_DIR, saveKubeconfigs } from './kubeconfigs';
import { Demo, startDemo } from './startDemo';
import { CLONE_CLUSTER } from './startFleet';

const PORTAL_PORT = 7007;
const GITEA_PORT = 7008;

const SIMULATED = `Backstage, Gitea and the Kubernetes API servers are real. The controllers are
  SIMULATED: no Flux, Argo CD, OLM, operator or container runs.`;
const REAL = `Flux, Argo CD, kube-controller-manager, cert-manager and the webhooks of
  CloudNativePG and the Prometheus Operator are real. OLM, other operators,
  charts and pods are SIMULATED: no container runs.`;

const USAGE = `Usage: ./dev/run demo [--controllers] [--config <file>]...
       ./dev/run demo --clone <folder> --path <entry point> [--url <its URL>]... [--values <file>]...`;

/** Runs the demo until it is interrupted. */
export async function runDemo(...args: string[]): Promise<void> {
  const {
    controllers,
    config: configFiles,
    ...given
  } = parseArgs({
    args,
    options: {
      controllers: { type: 'boolean', default: false },
      config: { type: 'string', multiple: true, default: [] },
      clone: { type: 'string' },
      path: { type: 'string' },
      url: { type: 'string', multiple: true },
      values: { type: 'string', multiple: true },
    },
  }).values;
  if (!isEmpty(given) && !(given.clone && given.path))
    throw new Error(`--clone and --path go together.\n${USAGE}`);
  if (given.clone && controllers)
    throw new Error(
      `A clone runs only on the simulator, since its charts cannot be fetched.\n${USAGE}`,
    );
  const config = configFiles.map(
    filename =>
      (load(readFileSync(filename, 'utf8'), { filename }) ?? {}) as object,
  );
  // All state goes below one folder, so that an exit at any moment can remove it.
  const scratch = await makeTempDir('demo');
  process.env.TMPDIR = scratch;
  process.once('exit', () =>
    rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }),
  );

  let demo: Demo | undefined = undefined;
  const onSignal = once(() => stop(demo));
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'])
    process.on(signal, onSignal);

  const clone = given.clone
    ? await readClone({
        dir: given.clone,
        entryPoint: given.path!,
        urls: given.url,
        valueFiles: given.values,
      })
    : undefined;
  if (clone) console.log(summaryOf(clone));
  if (controllers) await buildPrograms(console.log);
  await buildFrontend(console.log);
  console.log('Starting Gitea, Kubernetes and Backstage.');
  mkdirSync(DEMO_DIR, { recursive: true });
  const log = createWriteStream(path.join(DEMO_DIR, 'demo.log'));
  demo = await startDemo({
    clone,
    giteaPort: GITEA_PORT,
    webhook: true,
    onError: message => log.write(`simulator: ${message}\n`),
    controllers: controllers
      ? { onOutput: (name, text) => log.write(`${name}: ${text}`) }
      : undefined,
    portal: {
      config,
      frontend: true,
      port: PORTAL_PORT,
      onOutput: text => log.write(text),
    },
  });
  await saveKubeconfigs(demo.clusters);
  console.log(welcome(demo, controllers ? REAL : SIMULATED, clone));
}

async function stop(demo?: Demo): Promise<void> {
  console.log('\nStopping.');
  await demo?.stop();
  process.exit();
}

function summaryOf({ entryPoint, engine, branch, built }: Clone): string {
  return [
    `${entryPoint} is a cluster of ${engine === 'flux' ? 'Flux' : 'Argo CD'} on the branch ${branch}, with ${built.objects.length} objects.`,
    ...built.units
      .filter(unit => unit.error)
      .map(
        ({ kind, name, error }) =>
          `  ${kind} ${name} does not build here: ${error!.trim()}`,
      ),
  ].join('\n');
}

function welcome(
  { portal, repository, gitea }: Demo,
  reality: string,
  clone?: Clone,
): string {
  const clusters = clone
    ? `${CLONE_CLUSTER}, on ${clone.entryPoint}`
    : 'dev and prod (Flux), edge (Argo CD and OLM)';
  return `
  Backstage   ${portal.url}
  Gitea       ${repository.url}
              sign in as ${gitea.admin.username}, password ${gitea.admin.password}
  Clusters    ${clusters}
              KUBECONFIG=.sandbox/${clone ? CLONE_CLUSTER : 'dev'}.kubeconfig .tools/env/bin/kubectl get pods -A
  API token   ${portal.token}
  Log         .sandbox/demo.log

  ${reality}

  1. In Backstage, choose Create, then PostgreSQL database, and ${clone ? `the cluster that starts from ${clone.entryPoint}` : 'the cluster dev'}.
  2. Merge the pull request in Gitea.
  3. Open the new Resource in the catalog, and watch it turn healthy.
  4. Run ./dev/run demo:break <name>, and then ./dev/run demo:mend <name>.

  docs/tutorial.md has a longer walk. Ctrl-C stops everything and keeps nothing.`;
}
