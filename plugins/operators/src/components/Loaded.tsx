import { ResponseError } from '@backstage/errors';
import { Alert, Button, Flex, Skeleton } from '@backstage/ui';
import { ReactNode } from 'react';
import { reasonOf } from '../api';
import { Polled } from '../polling/usePolling';
import { Translate, useText } from '../useText';
import { Elapsed } from './Elapsed';
import { Lead } from './Lead';
import { useTextStyles } from './styles';

export function describeError(error: Error, t: Translate): string {
  return error.name === 'TimeoutError'
    ? t('health.error.timeout')
    : reasonOf(error);
}

function Failure({ error, retry }: { error: Error; retry(): void }) {
  const t = useText();
  const forbidden = error instanceof ResponseError && error.statusCode === 403;
  return forbidden ? (
    <Lead status="forbidden" headline={t('health.error.forbidden')}>
      {describeError(error, t)}
    </Lead>
  ) : (
    <Lead status="unreachable" headline={t('health.error.failed')}>
      {describeError(error, t)}
      <div>
        <Button variant="secondary" onPress={retry}>
          {t('health.error.retry')}
        </Button>
      </div>
    </Lead>
  );
}

function Loading() {
  const t = useText();
  return (
    <Flex
      direction="column"
      role="progressbar"
      aria-label={t('health.loading')}
    >
      <Skeleton width="100%" height={48} />
      <Skeleton width="30%" height={20} />
      <Skeleton width="100%" height={56} />
    </Flex>
  );
}

/** Shows an answer, or that it is awaited, refused, failed or old. */
export function Loaded<T>({
  polled: { value, error, oldSince, retry },
  children,
}: {
  polled: Polled<T>;
  children: (value: T) => ReactNode;
}) {
  const t = useText();
  const { body } = useTextStyles();
  return (
    <Flex
      direction="column"
      gap="4"
      className={body}
      data-testid="operators-view"
    >
      {!value &&
        (error ? <Failure error={error} retry={retry} /> : <Loading />)}
      {oldSince && (
        <Alert
          status="warning"
          icon
          title={t('health.age.backendSilent', {
            duration: <Elapsed since={oldSince} />,
          })}
          description={t('health.age.retrying')}
        />
      )}
      {value && children(value)}
    </Flex>
  );
}

/** Warns of what a view had to leave out. */
export function Problems({ problems }: { problems: string[] }) {
  return (
    <>
      {[...new Set(problems)].map(problem => (
        <Alert key={problem} status="warning" icon title={problem} />
      ))}
    </>
  );
}
