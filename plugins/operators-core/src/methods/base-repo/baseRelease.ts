import {
  Finding,
  OperatorSettings,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { error, Refusal, warning } from '../../base/findings';
import { Recipe } from '../../recipes/types';
import { GitSource } from '../stage';
import { withoutV } from '../versions';

/** What a recipe that offers this method says of its base. */
export const baseOf = (recipe: Recipe) => recipe.methods['base-repo']!;

/** The base repository's ref that the settings ask for, and the version in it. */
export function baseRelease(
  recipe: Recipe,
  { baseRepo = {}, version }: OperatorSettings,
  isInstalled = false,
): { ref: GitSource['ref']; version?: string; findings: Finding[] } {
  const { releases } = baseOf(recipe);
  const asked = version && withoutV(version);
  if (baseRepo.branch) {
    const finding = warning(
      'source-unpinned',
      `The source follows the branch \`${baseRepo.branch}\`, so ${recipe.title} can change with no pull request here.`,
      'Pin a tag.',
      { field: 'baseRepo.branch' },
    );
    return {
      ref: { branch: baseRepo.branch },
      version: asked,
      findings: [finding],
    };
  }
  const release = releases.find(entry =>
    baseRepo.tag
      ? entry.tag === baseRepo.tag
      : !asked || entry.version === asked,
  );
  const tag = baseRepo.tag ?? release?.tag;
  if (!tag || (release && asked && release.version !== asked)) {
    const offered = releases
      .map(
        ({ version: held, later = [], tag: name }) =>
          `${[held, ...(isInstalled ? later : [])].join(' or ')} (tag \`${name}\`)`,
      )
      .join(', ');
    throw new Refusal(
      error(
        'version-unavailable',
        `The base repository ${isInstalled ? 'can run' : 'holds'} ${recipe.title} ${offered}, not ${asked}.`,
        isInstalled
          ? `Choose such a version. If the base repository has a later tag that holds ${asked}, give that tag too.`
          : 'Choose that version, name a later tag in `baseRepo.tag`, or use the `helm` method.',
        { field: 'version' },
      ),
    );
  }
  return { ref: { tag }, version: release?.version ?? asked, findings: [] };
}

/** With no Flux to run the base's HelmRelease, its chart must be named by version. */
export function requireBaseVersion(version: string | undefined): string {
  if (!version) {
    throw new Refusal(
      error(
        'version-unavailable',
        'The recipe does not say which version that ref of the base repository holds.',
        'Set `version` too.',
        { field: 'version' },
      ),
    );
  }
  return version;
}
