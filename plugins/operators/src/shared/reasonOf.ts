import { ResponseError } from '@backstage/errors';

/** The backend's own words, where a `ResponseError` gives only the status. */
export const reasonOf = (error: Error): string =>
  error instanceof ResponseError ? error.cause.message : error.message;
