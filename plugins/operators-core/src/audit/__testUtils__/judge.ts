import { pickBy } from 'lodash';
import { noFacts, recipes } from '../../plan/__testUtils__/planning';
import { repositoryOf } from '../../repository/__testUtils__/manifests';
import { judgeChange } from '../judgeChange';
import { brief, fleet } from './fleet';

export type Files = Record<string, unknown>;

export const judgeFiles = (before: Files, after: Files, facts = noFacts) =>
  judgeChange({
    before: repositoryOf(before),
    after: repositoryOf(after),
    recipes,
    facts,
  });

/** The findings of a change to the Flux fleet. */
export const judge = (start: Files, change: Files, facts = noFacts) =>
  judgeFiles(fleet(start), fleet({ ...start, ...change }), facts)
    .findings.filter(({ code }) => code !== 'data-unprotected')
    .map(brief);

/** The findings of a change to any files. */
export const judgeAny = (start: Files, change: Files) =>
  judgeFiles(start, pickBy({ ...start, ...change }))
    .findings.filter(({ code }) => code !== 'data-unprotected')
    .map(brief);
