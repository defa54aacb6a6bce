import { FieldExtensionComponentProps } from '@backstage/plugin-scaffolder-react';
import { isEqual } from 'lodash';
import { useEffect } from 'react';
import { useText } from '../../useText';
import { usePreview } from '../api/usePreview';
import { Hint } from '../controls/Hint';
import { useDeferredSubmit } from '../controls/holdForm';
import { useCreateForm } from '../create/useCreateForm';
import { isError } from '../findings';
import { summarise, Summary } from './summarise';

/**
 * The scaffolder's Review page lists the form's data, so this keeps a readable
 * account of the request there. Review waits until it is complete.
 */
export function SummaryField({
  formData,
  formContext,
  onChange,
}: FieldExtensionComponentProps<Summary>) {
  const t = useText();
  const { request = {}, pullRequest } = formContext.formData;
  const answer = usePreview(request, { always: true });
  const form = useCreateForm(request);
  const loading = answer.loading || form.loading;
  const preview = loading || answer.error ? undefined : answer.value;
  const summary = summarise(
    { request, pullRequest, form: form.value, preview },
    t,
  );
  const isWritten = isEqual(summary, formData ?? {});
  useEffect(() => {
    if (!isWritten) {
      onChange(summary);
    }
  });
  const failed = !loading && (!preview || preview.findings.some(isError));
  const { root, deferred } = useDeferredSubmit(
    loading || failed || !isWritten,
    {
      content: JSON.stringify(request),
      onAttempt: () => failed && answer.retry(),
    },
  );
  const reason = failed ? 'blocked' : 'waiting';
  return (
    <div ref={root} aria-live="polite">
      <Hint text={deferred ? t(`forms.summary.${reason}`) : undefined} />
    </div>
  );
}
