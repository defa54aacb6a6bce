import { HealthSummary } from '@operator-onboarding/backstage-plugin-operators-common';
import { useText } from '../useText';
import { Copyable } from './Copyable';
import { Elapsed } from './Elapsed';
import { Facts } from './Facts';
import { SignInButton } from './SignInButton';

/** What follows a headline: the controller's message, how long, and what to do. */
export function DiagnosisFacts({ row }: { row: HealthSummary }) {
  const t = useText();
  const { link, verdict, message, since, remedy, command, contradictions } =
    row.diagnosis;
  if (verdict === 'healthy' && !link) return null;
  return (
    <Facts
      facts={[
        [
          t('health.diagnosis.message'),
          message && <code style={{ whiteSpace: 'pre-wrap' }}>{message}</code>,
        ],
        [t('health.diagnosis.duration'), since && <Elapsed since={since} />],
        [t('health.diagnosis.contradictions'), contradictions.join(' ')],
        [
          t('health.diagnosis.remedy'),
          remedy && (
            <>
              {remedy}
              {command && (
                <Copyable text={command} label={t('health.diagnosis.copy')} />
              )}
              <SignInButton reading={row} />
            </>
          ),
        ],
      ]}
    />
  );
}
