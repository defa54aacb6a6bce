import {
  Finding,
  KubernetesObject,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { isEmpty, uniqBy } from 'lodash';
import { error, Refusal, warning } from '../../base/findings';
import { KINDS } from '../../base/kinds';
import { ApiKind, apiVersionOf, sameKind } from '../../base/objects';
import { InstallMode } from '../../recipes/RecipeMethods';
import { ClusterView, Install } from '../types';
import { olmDefaultsOn } from './olmPackage';

const MODE_WORDS: Record<InstallMode, string> = {
  OwnNamespace: 'its own namespace',
  SingleNamespace: 'one other namespace',
  MultiNamespace: 'several namespaces',
  AllNamespaces: 'all namespaces',
};

/** The objects of a kind in a namespace, in Git or live. */
export function objectsIn(
  { cluster, facts }: ClusterView,
  kind: ApiKind,
  namespace: string,
): { objects: KubernetesObject[]; unproven?: string } {
  const inGit = cluster.objects
    .filter(({ ref }) => sameKind(ref, kind) && ref.namespace === namespace)
    .map(({ object }) => object);
  const live = facts.list(cluster.name, kind, namespace);
  return {
    objects: uniqBy(
      [...inGit, ...(live.proven ? live.value : [])],
      object => object.metadata.name,
    ),
    unproven: live.proven ? undefined : live.reason,
  };
}

/** The namespaces that an OperatorGroup selects. Absent means all, or not yet known. */
export function targetsOf(group: KubernetesObject): string[] | undefined {
  const targets: string[] | undefined =
    isEmpty(group.spec?.selector) || group.spec.targetNamespaces
      ? group.spec?.targetNamespaces
      : group.status?.namespaces;
  return isEmpty(targets) || targets?.includes('') ? undefined : targets;
}

function modeOf(targets: string[] | undefined, namespace: string): InstallMode {
  if (!targets) {
    return 'AllNamespaces';
  }
  if (targets.length > 1) {
    return 'MultiNamespace';
  }
  return targets[0] === namespace ? 'OwnNamespace' : 'SingleNamespace';
}

function fits(
  targets: string[] | undefined,
  namespace: string,
  modes?: InstallMode[],
): boolean {
  // OLM asks for OwnNamespace too when a list of targets includes the operator's own.
  return (
    !modes ||
    (modes.includes(modeOf(targets, namespace)) &&
      (!targets?.includes(namespace) || modes.includes('OwnNamespace')))
  );
}

const words = (modes: InstallMode[] = []) =>
  modes.map(mode => MODE_WORDS[mode]).join(' or ');

export interface GroupChoice {
  /** The OperatorGroup to add, where the namespace has none. */
  add?: KubernetesObject;
  targets?: string[];
  findings: Finding[];
}

function joinGroup(
  group: KubernetesObject,
  namespace: string,
  asked: string[] | undefined,
  modes?: InstallMode[],
): GroupChoice {
  const targets = targetsOf(group);
  const has = `Namespace \`${namespace}\` already has the OperatorGroup \`${group.metadata.name}\`, which watches ${MODE_WORDS[modeOf(targets, namespace)]}`;
  if (!fits(targets, namespace, modes)) {
    throw new Refusal(
      error(
        'olm-install-mode',
        `${has}, but this operator supports only ${words(modes)}.`,
        'Choose another namespace.',
        { field: 'namespace' },
      ),
    );
  }
  if (
    asked &&
    [...asked].sort().join() !== [...(targets ?? [])].sort().join()
  ) {
    throw new Refusal(
      error(
        'olm-install-mode',
        `${has}, and a namespace can have only one.`,
        'Leave the target namespaces out, or choose another namespace.',
        { field: 'olm.targetNamespaces' },
      ),
    );
  }
  return { targets, findings: [] };
}

/** OLM needs exactly one OperatorGroup in a namespace, with targets that the operator supports. */
export function chooseOperatorGroup(
  install: Install,
  namespace: string,
  modes?: InstallMode[],
): GroupChoice {
  const asked = install.options.olm?.targetNamespaces;
  const { objects: groups, unproven } = objectsIn(
    install,
    KINDS.operatorGroup,
    namespace,
  );
  const group = (name: string, spec: object): KubernetesObject => ({
    apiVersion: apiVersionOf(KINDS.operatorGroup),
    kind: KINDS.operatorGroup.kind,
    metadata: { name, namespace },
    spec,
  });
  if (groups.length > 1) {
    const names = groups
      .map(({ metadata }) => `\`${metadata.name}\``)
      .join(' and ');
    throw new Refusal(
      error(
        'olm-operator-group',
        `Namespace \`${namespace}\` has the OperatorGroups ${names}, and OLM installs nothing where there are several.`,
        'Remove all but one, or choose another namespace.',
        { field: 'namespace' },
      ),
    );
  }
  const stock = olmDefaultsOn(install);
  // OLM brings its own group, also when it arrives with this very change.
  const existing =
    groups[0] ??
    (namespace === stock.namespace ? group(stock.group, {}) : undefined);
  if (existing) {
    return joinGroup(existing, namespace, asked, modes);
  }
  const wanted =
    asked ?? (fits(undefined, namespace, modes) ? [] : [namespace]);
  const targets = wanted.length > 0 ? wanted : undefined;
  if (!fits(targets, namespace, modes)) {
    throw new Refusal(
      error(
        'olm-install-mode',
        `This operator can watch only ${words(modes)}, not ${MODE_WORDS[modeOf(targets, namespace)]}.`,
        'Change the target namespaces.',
        { field: 'olm.targetNamespaces' },
      ),
    );
  }
  const findings = unproven
    ? [
        warning(
          'olm-operator-group',
          `Whether \`${namespace}\` already has an OperatorGroup is not proven (${unproven}). A second one would block every install there.`,
          `Before you merge, run \`kubectl get operatorgroups -n ${namespace}\`.`,
        ),
      ]
    : [];
  return {
    add: group(install.name, targets ? { targetNamespaces: targets } : {}),
    targets,
    findings,
  };
}
