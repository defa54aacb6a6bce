import { hostError } from '../git/errors';
import { FollowedPullRequests } from './FollowedPullRequests';

describe('FollowedPullRequests', () => {
  const settings = { url: 'https://git.example/fleet' };

  function setUp(pull) {
    const get = jest.fn(async () => ({ ...pull }));
    const openPullRequests = jest.fn(async () => (pull.open ? [pull] : []));
    const head = jest.fn();
    const pulls = new FollowedPullRequests({
      git: { openPullRequests, writableHost: () => ({ pulls: { get } }) },
      fleet: { head },
    } as any);
    const find = () => pulls.find(settings, 1);
    return { get, openPullRequests, head, find };
  }

  it('takes an open one from the shared listing, and reads a merged one once', async () => {
    const pull = { number: 1, body: '', open: true, merged: false };
    const { get, openPullRequests, head, find } = setUp(pull);
    expect(await find()).toMatchObject({ open: true });
    expect(get).not.toHaveBeenCalled();

    Object.assign(pull, { open: false, merged: true });
    await Promise.all([find(), find()]);
    expect(head.mock.calls).toEqual([[settings, true]]);
    openPullRequests.mockClear();
    expect(await find()).toMatchObject({ merged: true });
    expect(get).toHaveBeenCalledTimes(1);
    expect(openPullRequests).not.toHaveBeenCalled();
  });

  it('gives the last state with its age while the host is down, but not once it refuses', async () => {
    const pull = { number: 1, body: '', open: true };
    const { openPullRequests, find } = setUp(pull);
    openPullRequests.mockRejectedValueOnce(hostError(503, 'Down.'));
    await expect(find()).rejects.toThrow('Down.');
    expect(await find()).toEqual(pull);

    openPullRequests.mockRejectedValueOnce(hostError(503, 'Down.'));
    expect(await find()).toEqual({ ...pull, staleSince: expect.any(Date) });
    openPullRequests.mockRejectedValueOnce(hostError(403, 'Refused.'));
    await expect(find()).rejects.toThrow('Refused.');
  });

  it('sees a closed one reopened, and then merged', async () => {
    const pull = { number: 1, body: '', open: false, merged: false };
    const { get, find } = setUp(pull);
    await find();
    expect(await find()).toMatchObject({ open: false, merged: false });
    expect(get).toHaveBeenCalledTimes(1);

    pull.open = true;
    expect(await find()).toMatchObject({ open: true });
    Object.assign(pull, { open: false, merged: true });
    expect(await find()).toMatchObject({ merged: true });
  });
});
