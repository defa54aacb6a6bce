import { RecipeChoice } from '@operator-onboarding/backstage-plugin-operators-common';
import { Translate } from '../../useText';

const releaseOf = (version?: string) => version?.match(/\d+\.\d+\.\d+/)?.[0];

/** Whether one release is older than another. */
export function isOlder(version?: string, than?: string): boolean {
  const [a, b] = [version, than].map(releaseOf);
  return Boolean(a && b && a.localeCompare(b, 'en', { numeric: true }) < 0);
}

export function isUnknown(version?: string, recipe?: RecipeChoice): boolean {
  const release = releaseOf(version);
  return Boolean(recipe && release && !recipe.versions.includes(release));
}

/** What to know of a version that was just chosen, ahead of the preview. */
export function versionAdvice(
  t: Translate,
  version: string | undefined,
  installed: string | undefined,
  recipe?: RecipeChoice,
): string | undefined {
  if (isOlder(version, installed)) {
    return t('forms.operators.isRollback', {
      version: version!,
      installed: installed!,
    });
  }
  return version !== installed && isUnknown(version, recipe)
    ? t('forms.operators.unknownVersion', { version: version! })
    : undefined;
}
