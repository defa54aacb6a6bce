import Box from '@material-ui/core/Box';
import Typography from '@material-ui/core/Typography';
import { Preview } from '@operator-onboarding/backstage-plugin-operators-common';
import { partition, uniqBy } from 'lodash';
import { ReactNode } from 'react';
import { Translate, useText } from '../../useText';
import { Answer } from '../api/useBackend';
import { FULL_ROW } from '../controls/FieldGrid';
import { Fold } from '../controls/Fold';
import { useHoldForm } from '../controls/holdForm';
import { Waiting } from '../controls/Waiting';
import { identityOf, isError, isForPlatform, nothingToDo } from '../findings';
import { Differences } from '../promote/Differences';
import { RequestProps } from '../request/DraftRequest';
import { FileDiffs } from './FileDiffs';
import { FindingList } from './FindingList';
import { useFixing } from './fixing';
import { Outcome } from './Outcome';
import { Rollout } from './Rollout';

function Section({ title, children }: { title: string; children: ReactNode }) {
  return (
    <Box mb={3}>
      <Typography variant="h6" component="h3" gutterBottom>
        {title}
      </Typography>
      {children}
    </Box>
  );
}

function Folded({
  children,
  ...props
}: Omit<Parameters<typeof Fold>[0], 'fields'>) {
  return (
    <Box mt={1}>
      <Fold {...props} fields={[]}>
        <div style={FULL_ROW}>{children}</div>
      </Fold>
    </Box>
  );
}

const countErrors = (preview?: Preview) =>
  uniqBy(preview?.findings.filter(isError), identityOf).length;

function headlineOf(preview: Preview, t: Translate): string {
  const { title, files } = preview;
  const count = countErrors(preview);
  if (count > 0) {
    return t('forms.preview.blocked', { count });
  }
  return files.length > 0 ? title : nothingToDo(preview, t);
}

/** What the user gets and must do, from the planner that will publish it. The rest is folded away. */
export function PreviewPage({
  preview,
  ...props
}: RequestProps & { preview: Answer<Preview> }) {
  const t = useText();
  const { request } = props;
  const { list, dialog } = useFixing(props, preview.value?.findings ?? []);
  const isBlocked = countErrors(preview.value) > 0;
  const headline = useHoldForm(isBlocked, element => {
    element.focus();
    // The remedy may have been outside the form, such as a merge.
    preview.retry();
  });
  if (!preview.value) {
    return <Waiting answer={preview} />;
  }
  const { repository, commit, summary, files, rollout, promotion } =
    preview.value;
  const differences = promotion && (
    <Box mt={2}>
      <Differences promotion={promotion} />
    </Box>
  );
  const [platform, own] = partition(preview.value.findings, finding =>
    isForPlatform(finding, request),
  );
  const notes = uniqBy(platform, identityOf);
  const warnings = notes.filter(({ severity }) => severity === 'warning');
  const goesAhead = !isBlocked && files.length > 0;
  return (
    <>
      <div aria-busy={preview.loading}>
        <div ref={headline} role="status" tabIndex={-1}>
          <Typography variant="h5" component="h2">
            {headlineOf(preview.value, t)}
          </Typography>
        </div>
        <Box height={4} my={1}>
          {preview.loading && <Waiting />}
        </Box>
        {goesAhead ? (
          <>
            <Section title={t('forms.preview.gets')}>
              <Outcome request={request} sentences={summary} />
              {differences}
            </Section>
            <Section title={t('forms.preview.mustDo')}>
              <Typography variant="body2">
                {t('forms.preview.merge')}
              </Typography>
              {list(own)}
            </Section>
          </>
        ) : (
          <>
            {list(own)}
            {differences}
          </>
        )}
        {notes.length > 0 && (
          <Folded
            title={
              warnings.length > 0
                ? t('forms.preview.platformWarnings', {
                    count: warnings.length,
                  })
                : t('forms.preview.platform', { number: String(notes.length) })
            }
            help={t('forms.preview.platformHelp')}
          >
            <FindingList findings={platform} />
          </Folded>
        )}
        {rollout.length > 0 && (
          <Folded title={t('forms.preview.rollout')}>
            <Rollout steps={rollout} />
          </Folded>
        )}
        {files.length > 0 && (
          <Folded
            title={t('forms.preview.files', { number: String(files.length) })}
            help={t('forms.preview.base', {
              repository,
              commit: commit.slice(0, 7),
            })}
            // The diff of an edit is short, and shows just what it does.
            initiallyOpen={
              !['create', 'install', 'delete', 'uninstall'].includes(
                request.verb ?? 'create',
              )
            }
          >
            <FileDiffs files={files} />
          </Folded>
        )}
      </div>
      {dialog}
    </>
  );
}
