import { GroupKind } from '@operator-onboarding/backstage-plugin-operators-common';
import { sameKind } from '../../base/objects';
import { Recipe, RecipeKind } from '../types';
import { Rule, RuleSet, Volume } from './types';

type Draft = Omit<Rule, 'on' | 'severity'> & Partial<Rule>;

const rule = (draft: Draft): Rule => ({
  on: 'always',
  severity: 'error',
  ...draft,
});

const below = (a: string, b: string) =>
  `isQuantity(string(${a})) && isQuantity(string(${b})) && quantity(string(${a})).isLessThan(quantity(string(${b})))`;

const LIMIT = 'parent.limits[name]';
const OVER_LIMIT = `value.filter(name, name != 'storage' && name in parent.limits && ${below(LIMIT, 'value[name]')})`;

const REQUEST_ABOVE_LIMIT = rule({
  at: ['/spec/**/resources/requests'],
  refuse: `${OVER_LIMIT}.size() > 0`,
  message: `The request for {{ ${OVER_LIMIT} }} is above its limit of {{ ${OVER_LIMIT}.map(name, ${LIMIT}) }}, so no pod could be made.`,
  remedy: 'Raise the limit, or lower the request.',
});

function nameRules({ maxLength }: { maxLength: number }): Rule[] {
  const name = { at: ['/metadata/name'], on: 'create' as const };
  return [
    rule({
      ...name,
      refuse: "!value.matches('^[a-z]([-a-z0-9]*[a-z0-9])?$')",
      message:
        'The operator names Services after it, and no Service can have this name.',
      remedy:
        'Start with a letter, and use only lower-case letters, digits and hyphens.',
    }),
    rule({
      ...name,
      refuse: `value.size() > ${maxLength}`,
      message:
        'Its name has {{ value.size() }} characters, too many for the names and labels that are made from it.',
      remedy: `Use at most ${maxLength} characters.`,
    }),
  ];
}

const belowLiveSize = ({ size }: Volume) =>
  rule({
    at: size,
    code: 'change-unsafe',
    refuse: `liveValue != null && liveValue != previous && ${below('value', 'liveValue')}`,
    message:
      'The cluster has {{ liveValue }} for this volume, more than Git says, and a volume cannot shrink to {{ value }}.',
    remedy: 'Ask for {{ liveValue }} or more.',
  });

function volumeGuards(volume: Volume): Rule[] {
  const { size, claims, validated } = volume;
  const request = 'claim.spec.resources.requests.storage';
  const larger = `neighbours.PersistentVolumeClaim.filter(claim, claim.metadata.name.matches('^' + (${claims}) + '$') && ${below('value', request)} && ${below('previous', request)})`;
  return [
    rule({
      at: size,
      on: 'change',
      refuse: `value != null && previous != null && ${below('value', 'previous')}`,
      message: 'A volume cannot shrink from {{ previous }} to {{ value }}.',
      remedy: 'Keep {{ previous }}, or go higher.',
    }),
    ...(validated ? [] : [belowLiveSize(volume)]),
    rule({
      at: claims ? size : [],
      on: 'change',
      severity: 'warning',
      refuse: `value != null && ${larger}.size() > 0`,
      message: `The claim {{ ${larger}[0].metadata.name }} was grown to {{ ${larger}.map(claim, ${request})[0] }}, and cannot shrink to {{ value }}.`,
      remedy: 'Ask for at least the size of the claim.',
    }),
    rule({
      at: volume.class ?? [],
      on: 'change',
      refuse: 'parent != null && previousParent != null',
      // Members that are then replaced one by one move to the new class.
      mayBeMeant: true,
      message:
        'The storage class would go from {{ previous }} to {{ value }}, but a volume keeps the class that it was made with.',
      remedy: 'Leave it {{ previous }}.',
    }),
  ];
}

function supportedVersion({ at, supports }: NonNullable<RecipeKind['runs']>) {
  const list = `operator.supports[${JSON.stringify(supports)}]`;
  return rule({
    at: [at],
    code: 'workload-version-unsupported',
    refuse: `!(string(value) in ${list})`,
    message:
      'The operator, at {{ operator.version }}, does not run version {{ value }}.',
    remedy: `Choose one of {{ ${list} }}, or change the operator's version first.`,
  });
}

function ownArchive({ writes, reads }: NonNullable<RecipeKind['archives']>) {
  return rule({
    at: ['/kind'],
    refuse: `(${writes}) in (${reads})`,
    // This is how a cluster that is built anew from Git gets its data back.
    mayBeMeant: true,
    message:
      'It would back up into the archive that it is restored from, and could overwrite that history.',
    remedy: 'Give it another name or another backup destination.',
  });
}

export type KindRules = Pick<RuleSet, 'variables' | 'validations' | 'guards'>;

/** A recipe's own rules for a kind, after those that hold for every operator. */
export function rulesOf(recipe: Recipe, kind: GroupKind): KindRules {
  const sets = recipe.rules.filter(({ kinds }) =>
    kinds.some(other => sameKind(other, kind)),
  );
  const volumes = sets.flatMap(set => set.volumes);
  const { runs, archives } =
    recipe.kinds.find(other => sameKind(other, kind)) ?? {};
  return {
    variables: Object.assign({}, ...sets.map(set => set.variables)),
    validations: [
      REQUEST_ABOVE_LIMIT,
      ...volumes.filter(({ validated }) => validated).map(belowLiveSize),
      ...sets.flatMap(set => set.validations),
    ],
    guards: [
      ...sets.flatMap(set =>
        set.serviceName ? nameRules(set.serviceName) : [],
      ),
      ...(runs ? [supportedVersion(runs)] : []),
      ...(archives ? [ownArchive(archives)] : []),
      ...volumes.flatMap(volumeGuards),
      ...sets.flatMap(set => set.guards),
    ],
  };
}
