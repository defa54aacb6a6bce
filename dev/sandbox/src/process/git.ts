import { projectPath } from './paths';
import { run, RunOptions, RunResult } from './run';

export const GIT_SETTINGS = {
  GIT_CONFIG_GLOBAL: projectPath('dev/sandbox/gitconfig'),
  GIT_CONFIG_NOSYSTEM: '1',
};

/** Runs Git without the settings of whoever runs the tests. */
export function git(
  cwd: string,
  args: string[],
  options: RunOptions = {},
): Promise<RunResult> {
  const env = { ...GIT_SETTINGS, ...options.env };
  return run('git', args, { ...options, cwd, env });
}
