import { mockServices } from '@backstage/backend-test-utils';
import { hostError } from '../git/errors';
import { judgePullRequest } from './judgePullRequest';
import { ProposedFiles } from './ProposedFiles';
import { Reviewer } from './Reviewer';

jest.mock('./judgePullRequest');

const URL = 'https://git.example.com/acme/fleet';
const readFiles = jest.spyOn(ProposedFiles.prototype, 'of');

/** One pull request to `main`, on a host that keeps one comment. */
function setUp() {
  readFiles.mockResolvedValue([]);
  jest
    .mocked(judgePullRequest)
    .mockResolvedValue({ findings: [], clusters: [], caveats: [] });
  const comments: { id: number; body: string }[] = [];
  const reviews = {
    ownComments: async () => comments,
    addComment: async (_, body) => comments.push({ id: 1, body }),
    editComment: async (_, comment) => comments.splice(0, 1, comment),
    setStatus: jest.fn(),
  };
  const pull = { number: 1, base: 'main', commit: '' };
  const last = new Map();
  const context: any = {
    logger: mockServices.logger.mock(),
    git: {
      openPullRequests: async () => [pull],
      writableHost: () => ({ reviews }),
    },
    fleet: {
      repositories: [{ url: URL }],
      head: async () => ({
        branch: 'main',
        clusters: new Map(),
        repository: { snapshot: { commit: 'base' } },
      }),
    },
  };
  const reviewer = new Reviewer(context, {
    keepOnly: jest.fn(),
    of: async () => last,
    save: async (_, number, review) => last.set(number, review),
  } as any);
  return {
    comments,
    setStatus: reviews.setStatus,
    reviewAt(commit: string) {
      pull.commit = commit;
      return reviewer.reviewRepository(URL);
    },
  };
}

it('writes an earlier review again where a later one came only in part', async () => {
  const { comments, setStatus, reviewAt } = setUp();
  await reviewAt('first');
  setStatus.mockRejectedValueOnce(hostError(502, 'It is down.'));
  await reviewAt('second');
  await reviewAt('first');
  expect(comments).toEqual([
    { id: 1, body: expect.stringContaining('`first`') },
  ]);
});

it.each([
  [502, ['success']],
  // A fork's commit can reach the repository after its pull request does.
  [404, ['success']],
  [422, ['failure']],
])('after a %s for its files, a pull request gets %j', async (code, states) => {
  const { comments, setStatus, reviewAt } = setUp();
  readFiles.mockRejectedValueOnce(hostError(code, 'The words of the host.'));
  await reviewAt('first');
  await reviewAt('first');
  expect(setStatus.mock.calls.map(([, { state }]) => state)).toEqual(states);
  expect(comments[0].body).not.toContain('The words');
});
