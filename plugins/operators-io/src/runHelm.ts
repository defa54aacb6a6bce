import {
  ChartFile,
  ChartProblem,
  ChartRequest,
  LIMITS,
  Rendering,
} from '@operator-onboarding/backstage-plugin-operators-core';
import { truncate } from 'lodash';
import { execFile, ExecFileException } from 'node:child_process';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join, sep } from 'node:path';
import { promisify } from 'node:util';

const HELM_TIMEOUT_MS = 20_000;
export const INSTALL_HELM = 'Put `helm` 3.17 or later on the PATH.';

/**
 * A template can ask for any amount of memory, and only the shell can cap a
 * child's. Go reserves before it maps, which lets one large piece past the 1 GiB
 * of `-d`, so `-v` caps the address space too.
 */
const CAPPED_HELM = 'ulimit -d 1048576; ulimit -v 3145728; exec helm "$@"';
const COMMAND_NOT_FOUND = 127;

type Failure = ExecFileException & { stderr?: string };

/** Runs `helm` in a folder, with none of this process's variables, plugins or credentials. */
async function helm(args: string[], home: string, timeout: number) {
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    HELM_NO_PLUGINS: '1',
    // Each thread takes address space.
    GOMAXPROCS: '2',
  };
  const { stdout } = await promisify(execFile)(
    'sh',
    ['-c', CAPPED_HELM, 'helm', ...args],
    {
      cwd: home,
      env: env as unknown as NodeJS.ProcessEnv,
      timeout,
      killSignal: 'SIGKILL',
      maxBuffer: LIMITS.fileBytes,
    },
  );
  return stdout;
}

async function inTempFolder<T>(work: (home: string) => Promise<T>): Promise<T> {
  const home = await mkdtemp(join(tmpdir(), 'operators-helm-'));
  try {
    return await work(home);
  } finally {
    await rm(home, { recursive: true, force: true });
  }
}

/** Escapes commas as Argo CD does: all but those of a `{list}`. */
function escapeCommas(value: string): string {
  return /^\{.*\}$/s.test(value) ? value : value.replace(/(?<!\\),/g, '\\,');
}

/** Each option is one word, so no text from a repository can become an option or name a file. */
function argumentsOf(request: ChartRequest): string[] {
  const { values, parameters, fileParameters, kubeVersion } = request;
  return [
    'template',
    `--namespace=${request.namespace}`,
    // A schema's `$ref` would make Helm fetch a URL or read a local file.
    '--skip-schema-validation',
    '--skip-tests',
    ...values.map((_, index) => `--values=values-${index}.yaml`),
    ...parameters.map(
      ({ name, value, forceString }) =>
        `--set${forceString ? '-string' : ''}=${name}=${escapeCommas(value)}`,
    ),
    ...fileParameters.map(
      ({ name, file }) => `--set-literal=${name}=${file.text}`,
    ),
    ...(kubeVersion ? [`--kube-version=${kubeVersion}`] : []),
    ...(request.apiVersions ?? []).map(each => `--api-versions=${each}`),
    '--',
    request.releaseName,
    './chart',
  ];
}

function problemOf(failure: Failure, timeoutMs: number): Rendering {
  const remedy =
    'Run `helm template` on it with the same values, and repair what that shows.';
  if (failure.code === COMMAND_NOT_FOUND) {
    return { reason: '`helm` is not installed', remedy: INSTALL_HELM };
  }
  if (failure.code === 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER') {
    const mebibytes = LIMITS.fileBytes / 2 ** 20;
    return { reason: `it renders more than ${mebibytes} MiB`, remedy };
  }
  if (failure.killed) {
    const seconds = timeoutMs / 1000;
    return { reason: `\`helm\` took more than ${seconds} seconds`, remedy };
  }
  // Where `helm` ran, Node's own message quotes the command, with its values.
  const said = failure.stderr ?? failure.message;
  const line =
    /(?:^|\n)(?:fatal e|E)rror: (.*(?:\n.+)*)/.exec(said)?.[1] ?? said;
  const words = truncate(line.replace(/\s+/g, ' ').trim(), { length: 300 });
  return {
    reason: `\`helm template\` failed: ${words || 'no message'}`,
    remedy,
  };
}

/**
 * Runs `helm template` on a copy of a chart that holds only regular files. It
 * needs no network, since it downloads nothing and asks no cluster. It never rejects.
 */
export function helmTemplate(
  request: ChartRequest,
  contentOf: (file: ChartFile) => Buffer | string = ({ text }) => text,
  timeoutMs = HELM_TIMEOUT_MS,
): Promise<Rendering> {
  return inTempFolder<Rendering>(async home => {
    for (const [name, file] of Object.entries(request.files)) {
      const path = join(home, 'chart', name);
      if (!path.startsWith(join(home, 'chart', sep))) {
        throw new Error(`${name} is outside the chart`);
      }
      await mkdir(dirname(path), { recursive: true });
      await writeFile(path, contentOf(file));
    }
    for (const [index, file] of request.values.entries()) {
      await writeFile(join(home, `values-${index}.yaml`), contentOf(file));
    }
    return { output: await helm(argumentsOf(request), home, timeoutMs) };
  }).catch(failure => problemOf(failure, timeoutMs));
}

/** Runs another command of `helm`, under the same limits. It never rejects. */
export function runHelm(args: string[]): Promise<Rendering> {
  return inTempFolder<Rendering>(async home => ({
    output: await helm(args, home, HELM_TIMEOUT_MS),
  })).catch(failure => problemOf(failure, HELM_TIMEOUT_MS));
}

/** Why a chart that holds this link is not rendered. */
export function linkProblem(path: string): ChartProblem {
  return {
    reason: `\`${path}\` is a symbolic link, and those are not followed`,
    remedy: 'Replace the link with the file, or with a `file://` dependency.',
  };
}

/** Such as `4.2.0`, or `undefined` where no usable helm is installed. */
export function helmVersion(): Promise<string | undefined> {
  return inTempFolder(home =>
    helm(['version', '--short'], home, HELM_TIMEOUT_MS),
  ).then(
    output => /\d+\.\d+\.\d+/.exec(output)?.[0],
    () => undefined,
  );
}
