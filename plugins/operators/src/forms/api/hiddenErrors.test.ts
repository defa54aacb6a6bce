import { hiddenErrors } from './hiddenErrors';

const error = (field, message = 'Wrong.') => ({
  severity: 'error',
  message,
  place: { field },
});

/** Stops at the first stage that fails, as the planner does. */
function plan({ name, values = {} }) {
  if (name === 'Bad') return [error('name')];
  if (values.size === 'lots') return [error('values.size')];
  return [
    ...(values.cpu > 1 ? [error('values.cpu')] : []),
    ...(values.from ? [error('values.from', `No backup for ${name}.`)] : []),
  ];
}

async function hiddenIn(fields) {
  const request = { verb: 'create', preset: 'a/b', name: 'orders', ...fields };
  const preview = jest.fn(async ([asked]) => ({ findings: plan(asked) }));
  const found = await hiddenErrors({ preview }, request, plan(request));
  return [found.map(({ place }) => place.field), preview.mock.calls.length];
}

it('finds the errors of each later stage', async () => {
  expect(
    await hiddenIn({ name: 'Bad', values: { size: 'lots', cpu: 4 } }),
  ).toEqual([['values.size', 'values.cpu'], 3]);
});

it('stops once nothing more turns up', async () => {
  expect(await hiddenIn({ values: { size: 'lots' } })).toEqual([[], 1]);
});

it('blames no field for the stand-in', async () => {
  expect(await hiddenIn({ name: 'Bad', values: { from: 'a' } })).toEqual([
    [],
    1,
  ]);
});

it("takes a changed workload's faulty field from Git", async () => {
  const preview = jest.fn(async () => ({ findings: [] }));
  const request = {
    verb: 'update',
    previous: { size: '5Gi' },
    values: { size: 'lots' },
  };
  await hiddenErrors({ preview }, request, [error('values.size')]);
  expect(preview.mock.calls[0][0][0].values).toEqual({ size: '5Gi' });
});

it('stands in for required fields that are left empty', async () => {
  const bucket = { pattern: '^s3://', patternHint: 'one such as s3://acme/db' };
  const topics = { items: { required: ['name'], properties: { name: {} } } };
  const schema = {
    properties: { backup: {}, topics },
    allOf: [
      {
        if: { properties: { backup: { enum: [true] } } },
        then: { required: ['bucket'], properties: { bucket } },
      },
    ],
  };
  const cpu = error('values.cpu');
  const findings = [cpu, error('values.from', 'Not in s3://acme/db.')];
  const preview = jest.fn(async () => ({ findings }));

  const found = await hiddenErrors(
    { preview, getPreset: async () => ({ schema }) },
    { preset: 'a/b', values: { backup: true, topics: [{}] } },
    [error('values.bucket'), error('values.topics.0.name')],
  );

  expect(preview.mock.calls[0][0][0].values).toEqual({
    backup: true,
    bucket: 's3://acme/db',
    topics: [{ name: 'stand-in' }],
  });
  expect(found).toEqual([cpu]);
});
