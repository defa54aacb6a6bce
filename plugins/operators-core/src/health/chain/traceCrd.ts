import { GroupKind } from '@operator-onboarding/backstage-plugin-operators-common';
import { KINDS } from '../../base/kinds';
import { degraded, healthy, missing } from '../../status/judgement';
import { Observed, Observer } from '../../status/Observer';
import { refTo } from '../../status/ownership';

/**
 * Whether a kind is served, at the version that Git uses. API discovery
 * answers in a few hundred bytes, where a CRD can take most of a megabyte.
 */
export function traceCrd(
  observer: Observer,
  { group, kind }: GroupKind,
  version?: string,
): Observed {
  const known = observer.known({ group, kind });
  const served = observer.served({ group, kind }, version ?? known?.version);
  const plural = served.status === 'ok' ? served.value.plural : known?.plural;
  const ref = refTo(KINDS.crd, undefined, plural ? `${plural}.${group}` : '');
  if (served.status === 'absent') {
    const reason = `The cluster does not serve ${kind} in ${group}.`;
    return observer.note(ref, missing(reason, { cause: 'crd-missing' }));
  }
  if (served.status !== 'ok') {
    return observer.unanswered(ref, served);
  }
  const actual = `${kind} is served as ${group}/${served.value.version}`;
  return observer.note(
    ref,
    version && version !== served.value.version
      ? degraded(`${actual}, but Git declares it as ${version}.`, {
          cause: 'version-not-served',
        })
      : healthy(`${actual}.`),
  );
}
