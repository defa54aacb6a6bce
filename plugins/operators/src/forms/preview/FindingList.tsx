import Box from '@material-ui/core/Box';
import Alert from '@material-ui/lab/Alert';
import { Finding } from '@operator-onboarding/backstage-plugin-operators-common';
import { compact, groupBy, uniq } from 'lodash';
import { ReactNode } from 'react';
import { CodeSpans } from '../../components/CodeSpans';
import { Snippet } from '../../components/Snippet';
import { useText } from '../../useText';
import { RelatedLink } from '../controls/RelatedLink';
import { identityOf } from '../findings';

const COMMAND = /`(kubectl|flux|argocd|helm|git) /;

const clustersOf = (same: Finding[]) =>
  uniq(compact(same.map(({ place }) => place.cluster))).join(', ');

function whereOf(same: Finding[]): string {
  const { path, line } = same[0].place;
  return compact([compact([path, line]).join(':'), same[0].code]).join(' · ');
}

/** Findings, with one entry for what several clusters share. Commands, files and codes are folded away. */
export function FindingList({
  findings,
  action,
}: {
  findings: Finding[];
  action?(finding: Finding): ReactNode;
}) {
  const t = useText();
  const groups = Object.entries(groupBy(findings, identityOf));
  return groups.length === 0 ? null : (
    <Box
      role="list"
      aria-label={t('forms.preview.findings')}
      display="grid"
      gridGap={8}
      mt={1}
    >
      {groups.map(([key, same]) => {
        const [{ severity, message, remedy, snippet }] = same;
        const clusters = clustersOf(same);
        const isFolded = severity !== 'error' && COMMAND.test(remedy);
        const advice = (
          <div>
            <CodeSpans text={remedy} />
            <RelatedLink findings={same} />
          </div>
        );
        return (
          <Alert
            key={key}
            role="listitem"
            severity={severity === 'note' ? 'info' : severity}
            action={action?.(same[0]) || undefined}
            style={{ overflowWrap: 'anywhere' }}
          >
            <strong>
              {t(`forms.preview.severity.${severity}`)}
              {clusters && ` (${clusters})`}:
            </strong>{' '}
            <CodeSpans text={message} />
            {!isFolded && advice}
            <Snippet text={snippet} />
            <details>
              <Box
                component="summary"
                fontSize="caption.fontSize"
                mt={0.5}
                style={{ cursor: 'pointer' }}
              >
                {t(
                  isFolded ? 'forms.preview.command' : 'forms.preview.details',
                )}
              </Box>
              {isFolded && advice}
              <Box fontSize="caption.fontSize" mt={0.5}>
                {whereOf(same)}
              </Box>
            </details>
          </Alert>
        );
      })}
    </Box>
  );
}
