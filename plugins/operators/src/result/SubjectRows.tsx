import { Flex } from '@backstage/ui';
import { SubjectProgress } from '@operator-onboarding/backstage-plugin-operators-common';
import { DiagnosisFacts } from '../components/DiagnosisFacts';
import { EntityLink } from '../components/EntityLink';
import { StatusIcon } from '../components/StatusLabel';
import { useText } from '../useText';
import { outcomeOfSubject } from './standing';

/** Each workload and operator of a merged pull request, with the link to its entity. */
export function SubjectRows({
  subjects,
  removal,
}: {
  subjects: SubjectProgress[];
  removal: boolean;
}) {
  const t = useText();
  return (
    <Flex role="list" direction="column" gap="3">
      {subjects.map((row, index) => {
        const { name, cluster, entityRef, presence, health } = row;
        const outcome = outcomeOfSubject(row, removal);
        const isExpected = removal || presence === 'declared';
        // A diagnosis mostly starts with the name, which the link has said.
        const said =
          health?.diagnosis.headline ??
          t(`result.subject.${isExpected ? presence : 'absent'}`);
        return (
          <Flex key={index} role="listitem" gap="2" align="start">
            <StatusIcon status={outcome} />
            <Flex direction="column" gap="2" style={{ minWidth: 0 }}>
              <div>
                <EntityLink entityRef={entityRef} name={name} />{' '}
                {t('result.subject.on', { cluster })}
                {said.startsWith(`${name} `)
                  ? said.slice(name.length)
                  : `: ${said}`}
              </div>
              {health && outcome !== 'progressing' && (
                <DiagnosisFacts row={health} />
              )}
            </Flex>
          </Flex>
        );
      })}
    </Flex>
  );
}
