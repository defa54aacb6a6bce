import { Alert } from '@backstage/ui';
import { Finding } from '@operator-onboarding/backstage-plugin-operators-common';
import { uniqBy } from 'lodash';
import { CodeSpans } from '../components/CodeSpans';
import { Snippet } from '../components/Snippet';

const STATUS = { error: 'danger', warning: 'warning', note: 'info' } as const;

/** These notes hold a command that the user may still want after the merge. */
const LASTING_NOTES = ['data-kept', 'left-in-cluster'];

/** The findings that ask something of the user. */
export function Advice({ findings }: { findings: Finding[] }) {
  const shown = findings.filter(
    ({ severity, code, snippet }) =>
      severity !== 'note' || snippet || LASTING_NOTES.includes(code),
  );
  return (
    <>
      {uniqBy(shown, 'message').map(
        ({ severity, message, remedy, snippet }) => (
          <Alert
            key={message}
            icon
            status={STATUS[severity]}
            title={<CodeSpans text={message} />}
            description={
              <>
                <CodeSpans text={remedy} />
                <Snippet text={snippet} />
              </>
            }
            style={{ overflowWrap: 'anywhere' }}
          />
        ),
      )}
    </>
  );
}
