import { diffArrays } from 'diff';
import { isEqual, sortBy, unionWith } from 'lodash';

/** Past this, two texts are too unlike to be worth merging. */
const MOST_EDITS = 2000;

/** The old lines from `start` up to `end` give way to `lines`. */
interface Hunk {
  start: number;
  end: number;
  lines: string[];
}

const linesOf = (text: string) => text.split(/(?<=\n)/);

function hunksOf(from: string[], to: string[]): Hunk[] {
  const parts = diffArrays(from, to, { maxEditLength: MOST_EDITS });
  if (!parts) {
    return [{ start: 0, end: from.length, lines: to }];
  }
  const hunks: Hunk[] = [];
  let at = 0;
  for (const { added, removed, value } of parts) {
    if ((added || removed) && hunks.at(-1)?.end !== at) {
      hunks.push({ start: at, end: at, lines: [] });
    }
    at += added ? 0 : value.length;
    if (added) {
      hunks.at(-1)!.lines = value;
    } else if (removed) {
      hunks.at(-1)!.end = at;
    }
  }
  return hunks;
}

/** Two edits of one text, merged as Git does: only if an unchanged line lies between them. */
export function mergeTexts(
  common: string,
  ours: string,
  theirs: string,
): string | undefined {
  const lines = linesOf(common);
  const hunks = sortBy(
    unionWith(
      hunksOf(lines, linesOf(ours)),
      hunksOf(lines, linesOf(theirs)),
      isEqual,
    ),
    'start',
  );
  if (hunks.slice(1).some(({ start }, index) => start <= hunks[index].end)) {
    return undefined;
  }
  for (const { start, end, lines: replacement } of hunks.reverse()) {
    lines.splice(start, end - start, replacement.join(''));
  }
  return lines.join('');
}
