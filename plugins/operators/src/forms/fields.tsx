import { Progress } from '@backstage/core-components';
import {
  FieldExtensionComponentProps,
  FieldExtensionOptions,
} from '@backstage/plugin-scaffolder-react';
import { ComponentType, lazy, Suspense } from 'react';
import { useDeferredSubmit } from './controls/holdForm';

type Field = FieldExtensionOptions<any, any>;
type Props = FieldExtensionComponentProps<any, any>;

/** A legacy app imports its fields at start-up, so their code waits until one is shown. */
function lazily(
  load: () => Promise<ComponentType<Props>>,
  fallback = <Progress />,
): Field['component'] {
  const Loaded = lazy(async () => ({ default: await load() }));
  return props => (
    <Suspense fallback={fallback}>
      <Loaded {...props} />
    </Suspense>
  );
}

/** Review must not open before the summary's code has loaded. */
function AwaitingSummary() {
  return <div ref={useDeferredSubmit(true).root} />;
}

export const requestField: Field = {
  name: 'OperatorsRequest',
  component: lazily(() =>
    import('./request/RequestField').then(m => m.RequestField),
  ),
  validation: (...args) =>
    import('./request/validateRequest').then(m => m.validateRequest(...args)),
  schema: {
    returnValue: {
      type: 'object',
      description: 'The request of an `operators:*` action, with its `verb`.',
    },
    uiOptions: {
      type: 'object',
      properties: {
        page: {
          enum: ['target', 'settings', 'preview'],
          description:
            'The part of the request that this step of the form shows.',
        },
        choosePreset: {
          type: 'boolean',
          description: 'List every preset, for the user to choose from.',
        },
      },
    },
  },
};

export const pullRequestField: Field = {
  name: 'OperatorsPullRequest',
  component: lazily(() =>
    import('./preview/PullRequestField').then(m => m.PullRequestField),
  ),
  schema: {
    returnValue: {
      type: 'object',
      description:
        'The `reviewers`, `teamReviewers`, `labels` and `draft` of `operators:publish`.',
    },
  },
};

export const summaryField: Field = {
  name: 'OperatorsSummary',
  component: lazily(
    () => import('./summary/SummaryField').then(m => m.SummaryField),
    <AwaitingSummary />,
  ),
  schema: {
    returnValue: {
      type: 'object',
      description:
        "The form's `request` in words, for the Review page. No action reads it.",
    },
  },
};
