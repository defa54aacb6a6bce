import { mergeTexts } from './mergeTexts';

const text = (letters: string) => letters.replace(/./g, '$&\r\n');

it.each([
  ['edits that lie apart', 'Abcde', 'abcDe', 'AbcDe'],
  ['an insertion and a deletion', 'axybcde', 'abce', 'axybce'],
  ['both ends', 'xabcde', 'abcdey', 'xabcdey'],
  ['the same edit twice', 'aBcdE', 'aBcde', 'aBcdE'],
  ['neighbouring lines', 'aBcde', 'abCde', undefined],
  ['two additions in one place', 'abcdex', 'abcdey', undefined],
  ['a deleted file and an edit', '', 'abCde', undefined],
  ['an edit within a deletion', 'ae', 'abCde', undefined],
])('takes %s as Git does', (_, ours, theirs, merged) => {
  const expected = merged && text(merged);
  expect(mergeTexts(text('abcde'), text(ours), text(theirs))).toBe(expected);
  expect(mergeTexts(text('abcde'), text(theirs), text(ours))).toBe(expected);
});
