import { mapValues } from 'lodash';
import { entryPoint, fleet, postgres } from './__testUtils__/fleet';
import { judge, judgeFiles } from './__testUtils__/judge';

const without = (cluster: string) =>
  mapValues(entryPoint(cluster), () => undefined);
const renamed = { ...without('prod'), ...entryPoint('live') };
const moves = expect.stringMatching(
  /^warning cluster-not-found clusters\/live/,
);

it('says that a running cluster does not follow its folder', () => {
  const { findings, clusters } = judgeFiles(fleet(), fleet(renamed));
  expect(findings).toMatchObject([
    { message: expect.stringContaining('`clusters/prod` to `clusters/live`') },
  ]);
  expect(clusters).toMatchObject([
    { name: 'live', changes: [{ after: { kind: 'Kustomization' } }] },
  ]);
});

it('judges what changes along with the folder', () => {
  expect(
    judge({}, { ...renamed, 'apps/db.yaml': postgres(undefined, '1Gi') }),
  ).toEqual(['error change-unsafe apps/db.yaml:9', moves]);
});

it('fails a moved folder whose Kustomization still names the old one', () => {
  const sync = 'flux-system/gotk-sync.yaml';
  const stale = entryPoint('prod')[`clusters/prod/${sync}`];
  expect(judge({}, { ...renamed, [`clusters/live/${sync}`]: stale })).toEqual([
    expect.stringContaining(`error path-missing clusters/live/${sync}`),
  ]);
});

it('takes a cluster with other files for a new one', () => {
  const other = {
    ...renamed,
    'clusters/live/apps.yaml': undefined,
    'clusters/live/operators.yaml': undefined,
  };
  expect(judge({}, other)).toEqual([
    expect.stringMatching(/^warning cluster-not-found clusters\/prod/),
  ]);
});

it('does not guess which of two clusters has moved', () => {
  expect(judge(entryPoint('dev'), { ...without('dev'), ...renamed })).toEqual([
    expect.stringMatching(/^warning cluster-not-found clusters\/dev/),
    expect.stringMatching(/^warning cluster-not-found clusters\/prod/),
  ]);
});
