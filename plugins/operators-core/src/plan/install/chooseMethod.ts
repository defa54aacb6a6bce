import {
  InstallOptions,
  MethodName,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { error, Refusal } from '../../base/findings';
import { quotedList } from '../../base/quotedList';
import { detectLayout } from '../../layouts/detectLayout';
import { METHODS, NOVA_METHODS, preferredMethods } from '../../methods/methods';
import { Method } from '../../methods/types';
import { Repository } from '../../repository/types';
import { settingsOf, Target } from '../Target';

type Habits = Pick<Target, 'recipes' | 'cluster' | 'usualMethod'> &
  Partial<Pick<Target, 'facts'>>;

export function usualMethodOf(
  repository: Repository,
  cluster: string,
): MethodName | undefined {
  return detectLayout(repository, cluster).name === 'opencenter'
    ? 'base-repo'
    : undefined;
}

/** Options that every method takes. */
const COMMON_OPTIONS: (keyof InstallOptions)[] = [
  'method',
  'namespace',
  'version',
  'deployments',
];

function unsupportedOptions(method: Method, options: InstallOptions): string[] {
  const taken: string[] = [...COMMON_OPTIONS, ...method.takes];
  return Object.entries(options).flatMap(([key, value]) =>
    value === undefined || taken.includes(key) ? [] : [key],
  );
}

export function refuseUnsupported(
  method: Method,
  options: InstallOptions,
): void {
  const [unsupported] = unsupportedOptions(method, options);
  if (unsupported) {
    throw new Refusal(
      error(
        'setting-unsupported',
        `\`${unsupported}\` means nothing to the \`${method.name}\` method.`,
        `Leave it out. This method takes ${quotedList(method.takes)}.`,
        { field: unsupported },
      ),
    );
  }
}

/** The method that was asked for, or else the first preference that fits the options. */
export function chooseMethod(
  target: Habits,
  name: string,
  options: InstallOptions,
): Method {
  const recipe = target.recipes.named(name);
  const offered = Object.values(METHODS).filter(
    method =>
      (recipe
        ? method.offeredBy(recipe) || method.sourceIn(options)
        : !method.needsRecipe) &&
      (!target.cluster.settings.nova || NOVA_METHODS.includes(method.name)),
  );
  const candidates = (
    options.method
      ? [options.method]
      : preferredMethods(settingsOf(target), target.usualMethod, recipe)
  )
    .map(key => METHODS[key])
    .filter(method => offered.includes(method));
  if (
    !recipe &&
    !options.method &&
    !offered.some(method => method.sourceIn(options))
  ) {
    throw new Refusal(
      error(
        'request-invalid',
        `No recipe is called \`${name}\`.`,
        `Choose one of ${quotedList(target.recipes.all.map(known => known.name))}, or give a \`method\` and its chart, package or URL.`,
        { field: 'operator' },
      ),
    );
  }
  if (candidates.length === 0) {
    const where = target.cluster.settings.nova ? ' through Nova' : '';
    throw new Refusal(
      error(
        'method-unavailable',
        `\`${name}\` cannot be installed by that method${where}.`,
        `Choose one of ${quotedList(offered.map(method => method.name))}.`,
        { field: 'method' },
      ),
    );
  }
  const method =
    candidates.find(
      candidate =>
        unsupportedOptions(candidate, options).length === 0 &&
        (candidate.fits?.(recipe, options) ?? true),
    ) ?? candidates[0];
  refuseUnsupported(method, options);
  return method;
}
