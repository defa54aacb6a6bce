/** The heading of each alternative in docs/installing.md. */
export const SOURCES = { tarballs: 'From tarballs', git: 'From Git' };
export const FRONTENDS = {
  new: 'The new frontend system',
  legacy: 'A legacy app',
};
const FRESH_APP = 'If a fresh app does not start';

export interface Choice {
  source: keyof typeof SOURCES;
  frontend: keyof typeof FRONTENDS;
}

export interface Step {
  language: string;
  code: string;
}

/** The code blocks that a reader who made this choice carries out, in order. */
export function readSteps(page: string, choice: Choice): Step[] {
  const chosen = [
    FRESH_APP,
    SOURCES[choice.source],
    FRONTENDS[choice.frontend],
  ];
  return page
    .split(/^(?=#{2,3} )/m)
    .filter(
      section =>
        /^## \d\./.test(section) ||
        chosen.some(heading => section.startsWith(`### ${heading}\n`)),
    )
    .flatMap(section => [...section.matchAll(/^```(\w+)\n(.*?)^```$/gms)])
    .map(([, language, code]) => ({ language, code }));
}
