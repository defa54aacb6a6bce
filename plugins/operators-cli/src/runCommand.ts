import { InputError, toError } from '@backstage/errors';
import { didYouMean } from '@operator-onboarding/backstage-plugin-operators-core';
import { version } from '../package.json';
import { check } from './commands/check';
import { Command, Outcome, PROGRAM } from './commands/Command';
import { explain } from './commands/explain';
import { recipeCheck } from './commands/recipeCheck';
import { recipeNew } from './commands/recipeNew';
import { printable } from './formats/printable';

const COMMANDS: Record<string, Command> = {
  check,
  explain,
  'recipe check': recipeCheck,
  'recipe new': recipeNew,
};

const HELP = `Usage: ${PROGRAM} <command> [options]

${Object.entries(COMMANDS)
  .map(([name, { summary }]) => `  ${name.padEnd(14)}${summary}`)
  .join('\n')}

Add --help to a command for its options.
The exit code is 0 with no error, 1 with errors, and 2 where nothing was judged.
`;

const isHelp = (word: string) => ['--help', '-h'].includes(word);

/** Node's own message explains how to pass a file whose name starts with a dash. */
function unknownOption(cause: unknown, command: string, help: string) {
  const typed = /^Unknown option '(.+?)'/.exec(toError(cause).message)?.[1];
  if (!typed) {
    return undefined;
  }
  const meant = didYouMean(typed, help.match(/--[a-z]+/g) ?? []);
  return new InputError(
    `Unknown option \`${typed}\`. ${meant ? `Did you mean \`${meant}\`?` : `Run \`${PROGRAM} ${command} --help\` for the list.`}`,
  );
}

async function dispatch(args: string[], cwd: string): Promise<Outcome> {
  const words = args[0] === 'recipe' ? 2 : 1;
  const name = args.slice(0, words).join(' ');
  if (Object.hasOwn(COMMANDS, name)) {
    const { summary, usage, options, run } = COMMANDS[name];
    const help = `Usage: ${PROGRAM} ${name} ${usage}\n\n${summary}\n${options}\n`;
    return args.some(isHelp)
      ? { exitCode: 0, stdout: help }
      : run(args.slice(words), cwd).catch(cause => {
          throw unknownOption(cause, name, options) ?? cause;
        });
  }
  if (name === 'help' || args.some(isHelp)) {
    return { exitCode: 0, stdout: HELP };
  }
  if (name === '--version') {
    return { exitCode: 0, stdout: `${version}\n` };
  }
  if (args.length === 0) {
    return { exitCode: 2, stderr: HELP };
  }
  const meant = didYouMean(name, Object.keys(COMMANDS));
  throw new InputError(
    `There is no command \`${name}\`. ${meant ? `Did you mean \`${meant}\`?` : `Run \`${PROGRAM} --help\` for the list.`}`,
  );
}

/** Runs a command line. It never rejects, and a failure of its own is never exit code 1. */
export async function runCommand(
  args: string[],
  cwd: string,
): Promise<Outcome> {
  try {
    return await dispatch(args, cwd);
  } catch (cause) {
    const { message, stack = message, ...rest } = toError(cause);
    const isExplained = cause instanceof InputError || 'code' in rest;
    const lines = (isExplained ? message : stack).split('\n').map(printable);
    return { exitCode: 2, stderr: `${PROGRAM}: ${lines.join('\n  ')}\n` };
  }
}
