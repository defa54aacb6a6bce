import { run, RunOptions, RunResult } from './run';

export const NO_SETTINGS = {
  GIT_CONFIG_GLOBAL: '/dev/null',
  GIT_CONFIG_NOSYSTEM: '1',
};

/** Runs Git without the settings of whoever runs the tests. */
export function git(
  cwd: string,
  args: string[],
  options: RunOptions = {},
): Promise<RunResult> {
  const env = { ...NO_SETTINGS, ...options.env };
  return run('git', args, { ...options, cwd, env });
}
