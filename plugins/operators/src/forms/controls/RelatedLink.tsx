import { Link } from '@backstage/ui';
import {
  Finding,
  parseObjectRef,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { compact, uniq } from 'lodash';
import { useFormLink } from '../../templates';
import { useText } from '../../useText';

function ChangeLink(request: { workload: string; clusters: string[] }) {
  const t = useText();
  const formLink = useFormLink();
  const ref = parseObjectRef(request.workload);
  if (!formLink || !ref) return null;
  // A new tab, so that this form is still there once the other is sent.
  return (
    <Link href={formLink('change-workload', { request })} target="_blank">
      {t('changeFirst', { kind: ref.kind, name: ref.name })}
    </Link>
  );
}

/** Links to the form of the other workload that these findings ask to change first. */
export function RelatedLink({ findings }: { findings: Finding[] }) {
  const workload = findings.find(finding => finding.changeFirst)?.changeFirst;
  const clusters = findings
    .filter(finding => finding.changeFirst === workload)
    .map(({ place }) => place.cluster);
  return workload ? (
    <>
      {' '}
      <ChangeLink workload={workload} clusters={uniq(compact(clusters))} />
    </>
  ) : null;
}
