import { useApiHolder } from '@backstage/core-plugin-api';
import {
  ScaffolderApi,
  scaffolderApiRef,
} from '@backstage/plugin-scaffolder-react';
import { JsonObject } from '@backstage/types';
import { Button, Link } from '@backstage/ui';
import { UpdateRequest } from '@operator-onboarding/backstage-plugin-operators-common';
import { useRef } from 'react';
import useAsyncFn from 'react-use/esm/useAsyncFn';
import useUnmount from 'react-use/esm/useUnmount';
import { reasonOf } from '../api';
import { CodeSpans } from '../components/CodeSpans';
import { useText } from '../useText';

export const MEND_TEMPLATE = 'change-workload';

interface Opened {
  number?: number;
  url?: string;
}

/** A template's task publishes, so the scaffolder's permissions and its record apply. `signal` ends only the wait for it. */
async function publish(
  scaffolder: ScaffolderApi,
  request: UpdateRequest,
  signal: AbortSignal,
): Promise<Opened> {
  const { taskId } = await scaffolder.scaffold({
    templateRef: `template:default/${MEND_TEMPLATE}`,
    values: { request: request as unknown as JsonObject },
  });
  if (signal.aborted) return {};
  return new Promise((resolve, reject) => {
    const events = scaffolder.streamLogs({ taskId }).subscribe({
      next({ type, body }) {
        if (type !== 'completion') return;
        const { output, error } = body as {
          output?: { operatorsResult?: Opened };
          error?: { message: string };
        };
        if (output) resolve(output.operatorsResult ?? {});
        else reject(new Error(error?.message ?? body.message));
      },
      error: reject,
    });
    signal.addEventListener('abort', () => events.unsubscribe());
  });
}

/** Opens the pull request that puts a finding right, and then links to it. */
export function MendButton({
  request,
  describedBy,
}: {
  request: UpdateRequest;
  describedBy: string;
}) {
  const t = useText();
  const scaffolder = useApiHolder().get(scaffolderApiRef);
  const wait = useRef<AbortController>();
  useUnmount(() => wait.current?.abort());
  const [{ loading, value, error }, mend] = useAsyncFn(() => {
    wait.current = new AbortController();
    return publish(scaffolder!, request, wait.current.signal);
  }, [scaffolder, request]);
  if (!scaffolder) return null;
  return (
    <div aria-live="polite">
      {!value && (
        <Button
          variant="secondary"
          isPending={loading}
          aria-describedby={describedBy}
          onPress={() => void mend()}
        >
          {t('fleet.audit.mend')}
        </Button>
      )}
      {value?.url && (
        <Link href={value.url} target="_blank" weight="bold">
          {t('fleet.audit.opened', { number: String(value.number) })}
        </Link>
      )}
      {value && !value.url && t('fleet.audit.unchanged')}
      {error && !loading && (
        <div>
          <CodeSpans text={reasonOf(error)} />
        </div>
      )}
    </div>
  );
}
