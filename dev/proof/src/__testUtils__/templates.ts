/** What the built-in templates do: pass a form's request on unchanged. */
export const thinTemplate = {
  apiVersion: 'scaffolder.backstage.io/v1beta3',
  kind: 'Template',
  metadata: { name: 'thin' },
  spec: {
    type: 'resource',
    steps: [
      {
        id: 'plan',
        action: 'operators:workload:create',
        input: { request: '${{ parameters.request }}' },
      },
      {
        id: 'publish',
        action: 'operators:publish',
        input: { requests: ['${{ steps.plan.output.request }}'] },
      },
    ],
    output: { published: '${{ steps.publish.output }}' },
  },
};

/** A template that skips the planning step, as anyone who writes templates can. */
export const directTemplate = {
  ...thinTemplate,
  metadata: { name: 'direct' },
  spec: {
    ...thinTemplate.spec,
    steps: [
      {
        id: 'publish',
        action: 'operators:publish',
        input: { requests: ['${{ parameters.request }}'] },
      },
    ],
  },
};
