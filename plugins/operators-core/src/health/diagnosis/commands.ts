import { ObjectRef } from '@operator-onboarding/backstage-plugin-operators-common';
import { compact } from 'lodash';
import { KINDS } from '../../base/kinds';
import { kubectl as kubectlWords } from '../../base/kubectl';
import { sameKind } from '../../base/objects';
import { shellCommand } from '../../base/shellCommand';

const FLUX_NOUNS: Record<string, string[]> = {
  Kustomization: ['kustomization'],
  HelmRelease: ['helmrelease'],
  GitRepository: ['source', 'git'],
  HelmRepository: ['source', 'helm'],
  HelmChart: ['source', 'chart'],
  OCIRepository: ['source', 'oci'],
  Bucket: ['source', 'bucket'],
};

const within = ({ namespace }: ObjectRef) =>
  namespace ? ['-n', namespace] : [];

export function kubectl(
  verb: string,
  ref: ObjectRef,
  ...flags: string[]
): string {
  const target = sameKind(ref, KINDS.crd)
    ? { ...ref, group: '', kind: 'crd' }
    : ref;
  // What was looked for by its labels has no name.
  return shellCommand([...compact(kubectlWords(verb, target)), ...flags]);
}

/** `describe` for one object, and `get` for what was looked for by its labels. */
export function inspect(ref: ObjectRef): string {
  return kubectl(ref.name ? 'describe' : 'get', ref);
}

export function previousLogs(pod: ObjectRef): string {
  return shellCommand([
    'kubectl',
    'logs',
    pod.name,
    ...within(pod),
    '--all-containers',
    '--previous',
  ]);
}

/** Both `kubectl` and `flux` act on whichever cluster is current, unless they are told. */
export function onCluster(command: string, cluster?: string): string {
  return cluster
    ? `${command} ${shellCommand(['--context', cluster])}`
    : command;
}

/** For an object that is not Flux's, the command that inspects it. */
export function flux(verb: string, ref: ObjectRef, ...flags: string[]): string {
  const noun = ref.group.endsWith('.fluxcd.io') && FLUX_NOUNS[ref.kind];
  return noun
    ? shellCommand(['flux', verb, ...noun, ref.name, ...within(ref), ...flags])
    : inspect(ref);
}
