import { Button } from '@backstage/ui';
import { AuditFinding } from '@operator-onboarding/backstage-plugin-operators-common';
import { compact, uniqBy } from 'lodash';
import { useCallback, useId, useState } from 'react';
import { useOperatorsApi } from '../api';
import { CodeSpans } from '../components/CodeSpans';
import { describeError, Problems } from '../components/Loaded';
import { Section } from '../components/Section';
import { SeverityLabel } from '../components/SeverityLabel';
import { useTextStyles } from '../components/styles';
import { Table } from '../components/Table';
import { usePolling } from '../polling/usePolling';
import { useOfferedTemplates } from '../templates';
import { useText } from '../useText';
import { MEND_TEMPLATE, MendButton } from './MendButton';

const FINDINGS_AT_A_TIME = 10;
/** The answer changes only with a commit, and a push asks again at once. */
const REFRESH_SECONDS = 60;

function FindingRow(props: {
  finding: AuditFinding;
  namesRepository: boolean;
  canMend: boolean;
}) {
  const t = useText();
  const id = useId();
  const { small } = useTextStyles();
  const { severity, message, remedy, place, clusters, repository, request } =
    props.finding;
  return (
    <tr>
      <td>
        <SeverityLabel severity={severity}>
          {t(`fleet.audit.severity.${severity}`)}
        </SeverityLabel>
      </td>
      <td width="70%">
        <div id={id}>
          <CodeSpans text={message} />
        </div>
        <div>
          <CodeSpans text={remedy} />
        </div>
        <div className={small}>
          {compact([
            clusters.join(', '),
            props.namesRepository && repository,
            `${place.path}:${place.line}`,
          ]).join(' · ')}
        </div>
      </td>
      <td>
        {request && props.canMend && (
          <MendButton request={request} describedBy={id} />
        )}
      </td>
    </tr>
  );
}

/** The faults of what is already in Git. */
export function AuditSection({
  hasProblems,
}: {
  /** Part of Git was not read, so it may have more faults. */
  hasProblems?: boolean;
}) {
  const t = useText();
  const { muted } = useTextStyles();
  const client = useOperatorsApi();
  const load = useCallback(
    (signal: AbortSignal) => client.getAudit({ signal }),
    [client],
  );
  const { value, error } = usePolling(load, () => REFRESH_SECONDS);
  const canMend = useOfferedTemplates([MEND_TEMPLATE]).includes(MEND_TEMPLATE);
  const [count, setCount] = useState(FINDINGS_AT_A_TIME);
  const { findings = [], omitted = 0 } = value ?? {};
  const namesRepository = uniqBy(findings, 'repository').length > 1;
  const none = hasProblems ? 'incomplete' : 'none';
  return (
    <Section title={t('fleet.audit.title')}>
      {error && <Problems problems={[describeError(error, t)]} />}
      {!error && findings.length === 0 && (
        <span className={muted}>
          {t(`fleet.audit.${value ? none : 'waiting'}`)}
        </span>
      )}
      {findings.length > 0 && (
        <Table
          label={t('fleet.audit.title')}
          columns={(['severity', 'finding', 'fix'] as const).map(column =>
            t(`fleet.audit.columns.${column}`),
          )}
        >
          {findings.slice(0, count).map(finding => (
            <FindingRow
              key={JSON.stringify(finding)}
              {...{ finding, namesRepository, canMend }}
            />
          ))}
        </Table>
      )}
      {findings.length > count && (
        <div>
          <Button
            variant="tertiary"
            onPress={() => setCount(count + 4 * FINDINGS_AT_A_TIME)}
          >
            {t('fleet.audit.more', {
              left: String(findings.length + omitted - count),
            })}
          </Button>
        </div>
      )}
      {findings.length <= count && omitted > 0 && (
        <span className={muted}>
          {t('fleet.audit.omitted', { left: String(omitted) })}
        </span>
      )}
    </Section>
  );
}
