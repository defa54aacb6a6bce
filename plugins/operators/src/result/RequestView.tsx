import { useTaskEventStream } from '@backstage/plugin-scaffolder-react';
import { useParams } from 'react-router-dom';
import { reasonOf } from '../api';
import { CodeSpans } from '../components/CodeSpans';
import { Lead } from '../components/Lead';
import { useText } from '../useText';
import { publishedIn } from './Published';
import { RequestResult } from './RequestResult';

function TaskResult({ taskId }: { taskId: string }) {
  const t = useText();
  const { output, error, completed, cancelled } = useTaskEventStream(taskId);
  const published = publishedIn(output);
  if (published) return <RequestResult taskId={taskId} published={published} />;
  if (error) {
    // A task's own error comes as plain data. A real one is from reading the task.
    const headline = error instanceof Error ? 'unread' : 'refused';
    return (
      <Lead status="degraded" headline={t(`result.${headline}`)}>
        <div style={{ whiteSpace: 'pre-wrap' }}>
          <CodeSpans text={reasonOf(error)} />
        </div>
      </Lead>
    );
  }
  return completed || cancelled ? (
    <Lead status="unknown" headline={t('result.noPullRequest')} />
  ) : (
    <Lead status="progressing" headline={t('result.running')} />
  );
}

/** A task's result on a page of its own, for apps and templates whose task page shows only links. */
export function RequestView() {
  const { taskId = '' } = useParams();
  return <TaskResult key={taskId} taskId={taskId} />;
}
