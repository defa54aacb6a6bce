import {
  ANNOTATIONS,
  InstallOptions,
  KubernetesObject,
  NovaPlacement,
  ObjectRef,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { pickBy } from 'lodash';
import { error, Refusal } from '../../base/findings';
import { KINDS } from '../../base/kinds';
import { withAnnotations } from '../../base/objects';
import { watches } from '../../inventory/watch';
import { titleOf } from '../../methods/describeInstall';
import { Stage } from '../../methods/stage';
import { Method, Packaging } from '../../methods/types';
import { stringsIn } from '../../repository/fields';
import { getAt, setAt } from '../../yaml/pointer';
import { ensureNamespaces } from '../ensureNamespaces';
import {
  deliverPolicy,
  policyFor,
  requireOperatorWhereItLands,
} from '../nova/schedule';
import { RunningOperator, Target } from '../Target';
import { chooseMethod } from './chooseMethod';
import { findOperator, warnUnlessAbsent } from './findOperator';
import {
  requireAllowed,
  requireKubernetes,
  requireVersion,
  warnOfUnknownVersion,
} from './requirements';

/** An operator that the cluster lacks, and how it is to be installed. */
interface NewOperator {
  name: string;
  options: InstallOptions;
  /** A namespace that it must watch. */
  watch?: string;
  placement?: NovaPlacement;
  owner?: string;
  system?: string;
  /** The operators that are waiting for it, outermost first. */
  neededBy?: string[];
}

function addPrerequisites(
  target: Target,
  wanted: NewOperator,
  method: Method,
  policy?: KubernetesObject,
): ObjectRef[] {
  const recipe = target.recipes.named(wanted.name);
  const chain = [...(wanted.neededBy ?? []), wanted.name];
  const title = titleOf({ name: wanted.name, recipe });
  const isManaged = (name: string) =>
    target.installed.has(name) ||
    target.inventory.operators.some(operator => operator.name === name);
  const required = [
    ...(method.prerequisites?.(target, isManaged) ?? []).map(name => ({
      name,
      version: undefined,
    })),
    ...(recipe?.requires.operators ?? []),
  ];
  return required.flatMap(({ name, version }) => {
    if (chain.includes(name)) {
      throw new Refusal(
        error(
          'prerequisite-cycle',
          `These operators need each other: ${[...chain, name].join(' needs ')}.`,
          'Take one of them out of `requires` in its recipe.',
        ),
      );
    }
    const present = findOperator(target, name);
    if (!present && !target.recipes.named(name)) {
      throw new Refusal(
        error(
          'prerequisite-missing',
          `${title} needs \`${name}\`, which is not installed and has no recipe.`,
          'Install it first, or add its recipe.',
        ),
      );
    }
    const prerequisite =
      present ??
      addOperator(target, {
        name,
        options: {},
        placement: { ...wanted.placement, duplicate: true },
        neededBy: chain,
      });
    requireVersion(target, title, prerequisite, version);
    requireOperatorWhereItLands(target, policy, prerequisite);
    return prerequisite.units;
  });
}

function render(
  target: Target,
  { name, options, watch }: NewOperator,
  method: Method,
): Packaging & { watched: string[] } {
  const { cluster, repository, facts, helmReleases } = target;
  const install = {
    name,
    recipe: target.recipes.named(name),
    options,
    cluster,
    repository,
    facts,
    helmReleases,
  };
  const packaging = method.render(install);
  const pointer = method.takes.includes('values')
    ? install.recipe?.methods.helm?.watch?.namespaces
    : undefined;
  const listed = pointer ? stringsIn(getAt(options.values, pointer)) : [];
  if (
    !pointer ||
    !watch ||
    watches({ ...install, ...packaging, values: options.values }, watch)
  ) {
    return { ...packaging, watched: listed };
  }
  const watched = [...listed, watch];
  return {
    ...method.render({
      ...install,
      options: {
        ...options,
        values: setAt(options.values ?? {}, pointer, watched),
      },
    }),
    watched,
  };
}

/** Marks the object that stands for the operator, so that Git tells its name and owner. */
function annotated(stage: Stage, { name, owner, system }: NewOperator): Stage {
  if (stage.role !== 'operator') {
    return stage;
  }
  const annotations = pickBy({
    ...stage.annotations,
    [ANNOTATIONS.operator]: name,
    [ANNOTATIONS.owner]: owner,
    [ANNOTATIONS.system]: system,
  }) as Record<string, string>;
  if (stage.content.type !== 'manifests' || stage.content.remotes) {
    return { ...stage, annotations };
  }
  const isInstaller = ({ kind }: KubernetesObject) =>
    kind === KINDS.subscription.kind || kind === KINDS.clusterExtension.kind;
  const files = stage.content.files.map(file => ({
    ...file,
    objects: file.objects.map(object =>
      isInstaller(object) ? withAnnotations(object, annotations) : object,
    ),
  }));
  return { ...stage, content: { ...stage.content, files } };
}

/** Installs an operator that the cluster lacks, after its namespaces and its prerequisites. */
export function addOperator(
  target: Target,
  wanted: NewOperator,
): RunningOperator {
  const { name } = wanted;
  const recipe = target.recipes.named(name);
  requireAllowed(target, name, 'operator');
  const method = chooseMethod(target, name, wanted.options);
  const {
    namespace,
    version,
    targets,
    watched,
    namespaceProvided,
    stages,
    findings,
  } = render(target, wanted, method);
  target.report(...findings);
  target.touches({ type: 'operator', namespace, name, owner: wanted.owner });
  requireKubernetes(target, recipe, version);
  warnOfUnknownVersion(target, recipe, version);
  warnUnlessAbsent(target, name, wanted.options);

  const plainPolicy = policyFor(
    target,
    name,
    wanted.placement ?? { duplicate: true },
  );
  const policy =
    plainPolicy &&
    withAnnotations(plainPolicy, { [ANNOTATIONS.operator]: name });
  if (policy && method.novaWarning) {
    target.report(method.novaWarning());
  }
  // A chart writes a RoleBinding into each namespace that it watches, so those come first.
  const served = [...watched, ...(targets ?? [])].filter(
    other => other !== namespace,
  );
  const namespaces = ensureNamespaces(
    target,
    namespaceProvided ? served : [namespace, ...served],
  );
  const prerequisites = addPrerequisites(target, wanted, method, policy);
  const { after, labels } = deliverPolicy(target, policy);
  const units = stages.flatMap(stage => {
    const isCredentials = stage.role === 'credentials';
    const unit = target.deliver(
      { ...annotated(stage, wanted), labels },
      {
        after: isCredentials ? [] : [...namespaces, ...prerequisites, ...after],
      },
    );
    return isCredentials ? [] : [unit];
  });

  const because = wanted.neededBy
    ? `, which \`${wanted.neededBy.at(-1)}\` needs,`
    : '';
  target.say(
    `Installs ${[titleOf({ name, recipe }), version].filter(Boolean).join(' ')}${because} into \`${namespace}\` by the \`${method.name}\` method`,
  );
  target.verify('kubectl', 'get', 'pods', '-n', namespace);
  const operator = { name, recipe, namespace, version, targets, units, policy };
  target.installed.set(name, operator);
  return operator;
}
