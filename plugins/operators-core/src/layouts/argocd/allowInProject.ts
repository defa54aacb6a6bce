import { JsonValue } from '@backstage/types';
import {
  GroupKind,
  KubernetesObject,
  ObjectRef,
  refOf,
  stringifyObjectRef,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { compact, concat, pick, uniq, uniqWith } from 'lodash';
import { error, note, warning } from '../../base/findings';
import { KINDS } from '../../base/kinds';
import { isKind, sameKind } from '../../base/objects';
import { Stage } from '../../methods/stage';
import { sourcesOf } from '../../repository/argocd/applications';
import {
  allowsKind,
  allowsNamespace,
  allowsSource,
  mayInherit,
  projectsOf,
} from '../../repository/argocd/projectRules';
import { Sighting, survey } from '../../repository/detect/survey';
import { DeployedObject, Unit } from '../../repository/types';
import { Fields } from '../../yaml/pointer';
import { amend, AmendedField } from '../amendments';
import { Draft } from '../Draft';

interface ProjectNeed {
  field: AmendedField;
  value: JsonValue;
  words: string;
  allowedBy(project: Fields): boolean;
}

/** Where a stage deploys, besides the objects that the draft expects. */
type StageExtent = Pick<Stage, 'namespace' | 'footprint'>;

function sourceNeed(url: string): ProjectNeed {
  return {
    field: 'sourceRepos',
    value: url,
    words: `the source \`${url}\``,
    allowedBy: project => allowsSource(project, url),
  };
}

function destinationNeed(namespace: string, { spec }: Fields): ProjectNeed {
  const target = pick(spec?.destination, 'server', 'name');
  return {
    field: 'destinations',
    value: { namespace, ...target },
    words: `the namespace \`${namespace}\``,
    allowedBy: project => allowsNamespace(project, target, namespace),
  };
}

function kindNeed({ group, kind }: GroupKind): ProjectNeed {
  return {
    field: 'clusterResourceWhitelist',
    value: { group, kind },
    words: `the kind \`${kind}\``,
    allowedBy: project => allowsKind(project, { group, kind }),
  };
}

function needsOf(
  draft: Draft,
  stage: StageExtent,
  application: Fields,
): ProjectNeed[] {
  const refs = draft.expected.map(refOf);
  const namespaces = compact([
    application.spec?.destination?.namespace,
    stage.namespace,
    ...(stage.footprint?.namespaces ?? []),
    ...refs.map(ref => ref.namespace),
  ]);
  const kinds = [
    ...refs.filter(ref => !ref.namespace),
    ...(stage.footprint?.kinds ?? []),
  ];
  const urls = compact(sourcesOf(application).map(source => source.repoURL));
  return [
    ...uniq(urls).map(sourceNeed),
    ...uniq(namespaces).map(namespace =>
      destinationNeed(namespace, application),
    ),
    ...uniqWith(kinds, sameKind).map(kindNeed),
  ];
}

const allows = ({ object }: DeployedObject, need: ProjectNeed): boolean =>
  need.allowedBy(object.spec ?? {});

/** Whether a deny rule of the project would forbid it even once it is listed. */
const denies = (
  { object: { spec } }: DeployedObject,
  need: ProjectNeed,
): boolean =>
  !need.allowedBy({
    ...spec,
    [need.field]: concat(spec?.[need.field] ?? [], need.value),
  });

/** The manifest of an AppProject that the cluster's units do not apply, such as one of its hub. */
function projectElsewhere(
  { snapshot }: Draft,
  name: string,
): Sighting | undefined {
  const found = survey(snapshot, snapshot.paths(), /AppProject/).filter(
    ({ object }) =>
      isKind(object, KINDS.appProject) && object.metadata.name === name,
  );
  return found.length === 1 ? found[0] : undefined;
}

/** What an Application needs that its project forbids, where we cannot edit that project. */
export function forbiddenFor(
  draft: Draft,
  stage: StageExtent,
  application: KubernetesObject,
): string[] {
  const name = application.spec?.project ?? 'default';
  const own = projectsOf(draft.cluster).get(name);
  const spec = (own ?? projectElsewhere(draft, name))?.object.spec;
  if (!spec || (own && own.declaredAt.chart === undefined)) {
    return [];
  }
  const kinds = draft.expected
    .map(refOf)
    .filter(ref => ref.namespace && !allowsKind(spec, ref));
  const needs = needsOf(draft, stage, application).filter(
    need => !need.allowedBy(spec),
  );
  return uniq([...needs, ...kinds.map(kindNeed)].map(need => need.words));
}

/**
 * Extends a unit's AppProject to allow what the stage needs, or reports it.
 * What is added stays for as long as one of the holders does.
 */
export function allowInProject(
  draft: Draft,
  stage: StageExtent,
  unit: Unit,
  holders: ObjectRef[],
): void {
  const name = unit.object?.spec?.project ?? 'default';
  const project = projectsOf(draft.cluster).get(name);
  const needs = needsOf(draft, stage, unit.object ?? {});
  const list = (some: ProjectNeed[]) => some.map(need => need.words).join(', ');
  if (!project) {
    const elsewhere = projectElsewhere(draft, name);
    const forbidden = unit.object
      ? forbiddenFor(draft, stage, unit.object)
      : [];
    if (forbidden.length > 0) {
      draft.findings.push(
        (mayInherit(draft.snapshot) ? warning : error)(
          'project-forbids',
          `As it is written, the AppProject \`${name}\` does not allow ${forbidden.join(', ')}. No unit of \`${draft.cluster.name}\` applies its file, so it was not changed.`,
          'Allow that there, and apply it, or choose another namespace.',
          { path: elsewhere?.path },
        ),
      );
    } else if (!elsewhere && name !== 'default') {
      draft.findings.push(
        note(
          'project-forbids',
          `The AppProject \`${name}\` is not in this repository, so it was not checked.`,
          `Make sure that it allows ${list(needs)}.`,
        ),
      );
    }
    return;
  }
  for (const need of needs.filter(other => !denies(project, other))) {
    for (const holder of holders.map(stringifyObjectRef)) {
      const present = allows(project, need);
      amend(draft, project.declaredAt, { ...need, present, holder });
    }
  }
  const { spec = {} } = project.object;
  if (
    stage.footprint &&
    !allowsKind(spec, { group: '*', kind: '*', namespace: 'any' })
  ) {
    draft.findings.push(
      note(
        'project-forbids',
        `The AppProject \`${name}\` lists the namespaced kinds that it allows, and Git does not show which ones \`${unit.ref.name}\` installs.`,
        'Make sure that its `namespaceResourceWhitelist` has them all.',
        { path: project.declaredAt.path },
      ),
    );
  }
  // A patch may replace the list that was extended.
  const extended = projectsOf(draft.clusterAfter).get(name)!;
  const missing = needs.filter(need => !allows(extended, need));
  if (missing.length > 0) {
    draft.findings.push(
      error(
        'project-forbids',
        `The AppProject \`${name}\` does not allow ${list(missing)}.`,
        'Remove the rule or the patch that rules it out, or choose another namespace.',
        { path: project.declaredAt.path },
      ),
    );
  }
}
