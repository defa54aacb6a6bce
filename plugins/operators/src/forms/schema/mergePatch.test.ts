import { patchBetween, patched } from './mergePatch';

it('holds only the difference, and gives the edited values back', () => {
  const inGit = { same: 1, gone: 2, nested: { list: [1, 2], same: true } };
  const edited = {
    same: 1,
    added: { a: 1 },
    nested: { list: [1], same: true },
  };

  const patch = patchBetween(inGit, edited);

  expect(patch).toEqual({ gone: null, added: { a: 1 }, nested: { list: [1] } });
  expect(patched(inGit, patch)).toEqual(edited);
});
