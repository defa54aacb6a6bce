import {
  Finding,
  GroupKind,
  KubernetesObject,
  stringifyObjectRef,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { compact } from 'lodash';
import { error, isError, warning } from '../../base/findings';
import { KINDS } from '../../base/kinds';
import { isKind, sameKind } from '../../base/objects';
import { versionIn } from '../../methods/versions';
import { compareVersions } from '../../recipes/compareVersions';
import { stepBetween } from '../../recipes/nextVersion';
import { Recipe, RecipeVersion } from '../../recipes/types';
import { versionOf } from '../../recipes/versionOf';
import { DeployedObject } from '../../repository/types';
import { validateResource } from '../../schema/validateResource';
import { lineOf } from '../../yaml/editYaml';
import { getAt } from '../../yaml/pointer';
import { ClusterDraft } from '../ClusterDraft';

interface Upgrade {
  recipe: Recipe;
  from?: RecipeVersion;
  to: RecipeVersion;
  /** The new version's CRDs, where they could be read. */
  crds?: KubernetesObject[];
}

const crdOf = ({ crds }: Upgrade, kind: GroupKind) =>
  crds?.find(({ spec }) =>
    sameKind({ group: spec.group, kind: spec.names.kind }, kind),
  );

function servedBy(upgrade: Upgrade, kind: GroupKind): string[] | undefined {
  const versions: { name: string; served: boolean }[] | undefined = crdOf(
    upgrade,
    kind,
  )?.spec.versions;
  return (
    versions?.filter(({ served }) => served).map(({ name }) => name) ??
    upgrade.to.serves
  );
}

function viaStep({ recipe, from, to }: Upgrade): string {
  const step = from && stepBetween(recipe, from, to);
  return step ? `Move to ${recipe.title} ${step.version} first.` : '';
}

/** The API server refuses a CRD that drops a version which it may still store. */
function checkStorage(draft: ClusterDraft, upgrade: Upgrade): Finding[] {
  const { recipe, from, to } = upgrade;
  for (const kind of recipe.kinds) {
    const live = draft.facts.crd(draft.name, kind);
    const stored: string[] = live.proven
      ? (live.value?.status?.storedVersions ?? [])
      : compact([from?.stores]);
    const kept: string[] | undefined =
      crdOf(upgrade, kind)?.spec.versions.map(
        ({ name }: { name: string }) => name,
      ) ?? to.serves;
    const dropped = stored.find(version => kept && !kept.includes(version));
    if (dropped) {
      const evidence = live.proven
        ? `\`${draft.name}\` stores`
        : `${recipe.title} ${from?.version} stores`;
      const step = (from && stepBetween(recipe, from, to)) ?? from;
      const conversion =
        step?.conversion ??
        `Migrate the stored objects, and take \`${dropped}\` out of the CRD's \`status.storedVersions\`.`;
      return [
        error(
          'upgrade-step-needed',
          `${evidence} ${kind.kind} objects as \`${dropped}\`, which ${recipe.title} ${to.version} drops. The API server would refuse its CRDs.`,
          `${viaStep(upgrade)} ${conversion}`.trim(),
          { field: 'version' },
        ),
      ];
    }
  }
  return [];
}

function checkResource(
  draft: ClusterDraft,
  upgrade: Upgrade,
  { object, ref, declaredAt }: DeployedObject,
): Finding[] {
  const target = `${upgrade.recipe.title} ${upgrade.to.version}`;
  const subject = `${ref.kind} \`${compact([ref.namespace, ref.name]).join('/')}\``;
  const incompatible = (message: string, remedy: string, pointer = '') => {
    const line = lineOf(
      draft.repository.snapshot.read(declaredAt.path)!,
      declaredAt.document,
      pointer,
    );
    return error('workload-incompatible', message, remedy, {
      field: 'version',
      path: declaredAt.path,
      line,
      object: stringifyObjectRef(ref),
      pointer,
    });
  };
  const findings: Finding[] = [];
  const served = servedBy(upgrade, ref);
  const crd = crdOf(upgrade, ref);
  if (served && !served.includes(object.apiVersion.split('/')[1])) {
    findings.push(
      incompatible(
        `${subject} is written as \`${object.apiVersion}\`, which ${target} does not serve.`,
        `Move it to \`${ref.group}/${served[0]}\` first.`,
        '/apiVersion',
      ),
    );
  }
  // Its fields are judged as they would be once it has moved.
  const apiVersion =
    findings.length > 0 ? `${ref.group}/${served![0]}` : object.apiVersion;
  for (const { message, remedy, place } of crd
    ? validateResource(crd, { ...object, apiVersion }).filter(isError)
    : []) {
    findings.push(
      incompatible(
        `${subject} is not valid under ${target}. ${message}`,
        remedy,
        place.pointer,
      ),
    );
  }
  const runs = draft.recipes.kind(ref)?.kind.runs;
  const running = runs && getAt(object, runs.at);
  const supported = runs && upgrade.to.supports?.[runs.supports];
  if (running && supported && !supported.includes(String(running))) {
    findings.push(
      incompatible(
        `${subject} runs ${running}, but ${target} supports only ${supported.join(', ')}.`,
        `${viaStep(upgrade)} Move the workload to a version that both operators support.`.trim(),
        runs.at,
      ),
    );
  }
  return findings;
}

function checkDependants(
  draft: ClusterDraft,
  recipe: Recipe,
  version: string,
): Finding[] {
  return draft.inventory.operators.flatMap(({ recipe: other }) => {
    const least = other?.requires.operators.find(
      ({ name }) => name === recipe.name,
    )?.version;
    return least && compareVersions(version, least) < 0
      ? [
          error(
            'prerequisite-too-old',
            `${other.title} needs ${recipe.title} ${least}.`,
            'Choose that version or a later one.',
            { field: 'version' },
          ),
        ]
      : [];
  });
}

function unchecked(what: string): Finding {
  return warning(
    'upgrade-unchecked',
    what,
    "Read the release's upgrade notes before you merge.",
    { field: 'version' },
  );
}

/** What the last known release before a version has dropped is gone from that version too. */
function checkUnknownVersion(
  draft: ClusterDraft,
  recipe: Recipe,
  version: string,
  from?: string,
): Finding[] {
  const passed = recipe.versions.find(
    known =>
      compareVersions(known.version, version) < 0 &&
      (!from || compareVersions(known.version, from) > 0),
  );
  const upgrade = passed && {
    recipe,
    from: versionOf(recipe, from),
    to: { version, serves: passed.serves, stores: passed.stores },
  };
  const resources = draft.cluster.objects.filter(({ ref }) =>
    recipe.kinds.some(kind => sameKind(kind, ref)),
  );
  return [
    ...checkDependants(draft, recipe, version),
    ...(upgrade
      ? [
          ...checkStorage(draft, upgrade),
          ...resources.flatMap(each => checkResource(draft, upgrade, each)),
        ]
      : []),
  ];
}

/** Whether all that the cluster has of an operator can live with another version of it. */
export function checkUpgrade(
  draft: ClusterDraft,
  recipe: Recipe | undefined,
  versions: { from?: string; to?: string },
): Finding[] {
  const to = recipe && versionOf(recipe, versions.to);
  if (!recipe || !to) {
    // A branch, a tag or a channel may stand where the version is not known.
    const version = versionIn(versions.to);
    return [
      ...(recipe && version
        ? checkUnknownVersion(draft, recipe, version, versions.from)
        : []),
      unchecked(
        'No recipe describes that version, so the workloads were not checked against it.',
      ),
    ];
  }
  const resources = draft.cluster.objects.filter(({ ref }) =>
    recipe.kinds.some(kind => kind.group === ref.group),
  );
  const known = resources.filter(({ ref }) =>
    recipe.kinds.some(kind => sameKind(kind, ref)),
  );
  const published = (known.length > 0 ? (to.crds ?? []) : []).map(url =>
    draft.facts.published(url),
  );
  const crds = published.flatMap(fact =>
    fact.proven ? fact.value.filter(object => isKind(object, KINDS.crd)) : [],
  );
  const upgrade = { recipe, from: versionOf(recipe, versions.from), to, crds };
  const unread = known.some(({ ref }) => !crdOf(upgrade, ref));
  return [
    ...checkStorage(draft, upgrade),
    ...checkDependants(draft, recipe, to.version),
    ...resources
      .filter(
        resource => known.includes(resource) || crdOf(upgrade, resource.ref),
      )
      .flatMap(resource => checkResource(draft, upgrade, resource)),
    ...(unread
      ? [
          unchecked(
            `The CRDs of ${recipe.title} ${to.version} could not be read, so the workloads' fields were not checked against them.`,
          ),
        ]
      : []),
  ];
}
