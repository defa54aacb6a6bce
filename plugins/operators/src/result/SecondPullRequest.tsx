import { useApi } from '@backstage/core-plugin-api';
import { scaffolderApiRef } from '@backstage/plugin-scaffolder-react';
import { Alert, Button } from '@backstage/ui';
import { isEmpty } from 'lodash';
import { useCallback } from 'react';
import { useLocation, useNavigate } from 'react-router-dom';
import useAsyncFn from 'react-use/esm/useAsyncFn';
import { reasonOf, useOperatorsApi } from '../api';
import { Lead } from '../components/Lead';
import { Loaded } from '../components/Loaded';
import { usePolling } from '../polling/usePolling';
import { useFormLink } from '../templates';
import { useText } from '../useText';
import { Advice } from './Advice';
import { Published } from './Published';
import { secondOf } from './standing';

const LOOKS = {
  waiting: 'progressing',
  due: 'not-applied',
  blocked: 'degraded',
  done: 'healthy',
} as const;

interface Props {
  taskId: string;
  published: Published;
}

/** Runs the task's template again with its parameters, and shows the new task in place of this one. */
function OpenSecond({ taskId, published }: Props) {
  const t = useText();
  const scaffolder = useApi(scaffolderApiRef);
  const linkToForm = useFormLink();
  const navigate = useNavigate();
  const { pathname } = useLocation();
  // The scaffolder keeps no secret past its task, so the form must ask again.
  const formLink =
    published.requests.some(
      request => 'secrets' in request && !isEmpty(request.secrets),
    ) && linkToForm;
  const [{ loading, error }, open] = useAsyncFn(async () => {
    const { templateInfo, parameters: values } = (
      await scaffolder.getTask(taskId)
    ).spec;
    const templateRef = templateInfo!.entityRef;
    if (formLink) {
      navigate(formLink(templateRef, values));
    } else {
      const next = await scaffolder.scaffold({
        templateRef,
        values: values as Record<string, string>,
      });
      navigate(pathname.replace(taskId, next.taskId));
    }
  }, [scaffolder, taskId, formLink, navigate, pathname]);
  return (
    <>
      <div>
        <Button isDisabled={loading} onPress={open}>
          {t(formLink ? 'result.second.form' : 'result.second.open')}
        </Button>
      </div>
      {error && <Alert icon status="danger" title={reasonOf(error)} />}
    </>
  );
}

/** Once the first of two pull requests is merged: asks the planner whether the second is due, and offers it. */
export function SecondPullRequest(props: Props) {
  const t = useText();
  const client = useOperatorsApi();
  const { requests } = props.published;
  const polled = usePolling(
    useCallback(
      (signal: AbortSignal) => client.preview(requests, { signal }),
      [client, requests],
    ),
    preview => (secondOf(preview) === 'waiting' ? 10 : 60),
  );
  return (
    <Loaded polled={polled}>
      {preview => {
        const state = secondOf(preview);
        return (
          <Lead status={LOOKS[state]} headline={t(`result.second.${state}`)}>
            {state === 'due' && preview.title}
            {state !== 'done' && <Advice findings={preview.findings} />}
            {state === 'due' && <OpenSecond {...props} />}
          </Lead>
        );
      }}
    </Loaded>
  );
}
