import { SourceOf, SourceProvider } from '../types';

/** A Secret that the cluster already has, so only its name is committed. */
export const existing: SourceProvider<SourceOf<'existing'>> = {
  file: () => undefined,
  secretName: ({ name }) => name,
};
