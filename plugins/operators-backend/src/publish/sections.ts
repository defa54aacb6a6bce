import { sortBy, sumBy } from 'lodash';

/** GitHub's limit, in characters. Gitea on MySQL counts bytes, so bytes are held to it. */
export const LONGEST_BODY = 65_535;

export interface Section {
  heading: string;
  items: string[];
  join?(items: string[]): string;
}

/** Renders the most that fits, and never cuts an item in two. */
export function fitted(
  count: number,
  room: number,
  render: (n: number) => string,
) {
  let shown = count;
  while (shown > 0 && Buffer.byteLength(render(shown)) > room) {
    shown = Math.floor(shown * 0.9);
  }
  return render(shown);
}

function renderSection({ heading, items, join }: Section, shown: number) {
  const kept = items.slice(0, shown);
  const rest = items.length - shown;
  const more = rest ? `\n\n${rest} more did not fit here.` : '';
  return `### ${heading}\n\n${join?.(kept) ?? kept.join('\n')}${more}\n\n`;
}

/** Markdown of at most `room` bytes. Short sections take their room first, and the long ones share the rest. */
export function renderSections(sections: Section[], room: number): string {
  const rendered = new Map<Section, string>();
  let left = room;
  for (const section of sortBy(sections, s => sumBy(s.items, 'length'))) {
    const share = left / (sections.length - rendered.size);
    const text = fitted(section.items.length, share, shown =>
      renderSection(section, shown),
    );
    rendered.set(section, text);
    left -= Buffer.byteLength(text);
  }
  return sections.map(section => rendered.get(section)).join('');
}
