import { TaskContext } from '../TaskContext';
import * as audit from './audit';
import * as changes from './changes';
import * as chartIndexes from './chartIndexes';
import * as choices from './choices';
import * as diffs from './diffs';
import * as fleet from './fleet';
import * as pullRequests from './pullRequests';
import * as review from './review';

export type Task<Input> = (context: TaskContext, input: Input) => unknown;

/**
 * The pure functions that run on a model, in its worker thread. To add one,
 * export it from a file here, and call `model.run('itsName', input)`. Input and
 * output are copied between the threads, so keep them plain and small.
 */
export const TASKS: typeof audit &
  typeof changes &
  typeof chartIndexes &
  typeof choices &
  typeof diffs &
  typeof fleet &
  typeof pullRequests &
  typeof review = {
  ...audit,
  ...changes,
  ...chartIndexes,
  ...choices,
  ...diffs,
  ...fleet,
  ...pullRequests,
  ...review,
} satisfies Record<string, Task<never>>;

export type TaskName = keyof typeof TASKS;
export type InputOf<Name extends TaskName> = Parameters<
  (typeof TASKS)[Name]
>[1];
export type OutputOf<Name extends TaskName> = ReturnType<(typeof TASKS)[Name]>;
