import { foreignCommits, replacePullRequest } from './rewrittenBase';

jest.mock('./plannedEdits');

it("keeps a pull request open that ends in a reviewer's merge of their own `main`", async () => {
  const tree = { entries: new Map() };
  const close = jest.fn();
  const attempt: any = {
    baseBranch: 'main',
    host: { pulls: { close } },
    options: { branch: 'b', git: { revision: async () => ({ tree }) } },
  };
  const branch: any = {
    head: { tree },
    record: new Map(),
    commits: [
      {
        sha: 'merge',
        message: "Merge branch 'main' into b",
        parents: ['ours', 'theirs'],
      },
      { sha: 'theirs', message: 'Not pushed to main', parents: ['base'] },
      { sha: 'ours', message: 'Add\n\nOperators-Branch: b', parents: ['base'] },
    ],
  };
  await expect(
    replacePullRequest(
      attempt,
      {} as any,
      branch,
      foreignCommits(attempt, branch),
    ),
  ).rejects.toThrow('changes that Backstage did not make');
  expect(close).not.toHaveBeenCalled();
});
