import { makeRe } from 'minimatch';
import { joinPath, pathBelow } from '../paths';

/** The YAML files that source-controller leaves out where a source has no rules. */
const DEFAULT_RULES = `.github/
.circleci/
.travis.yml
.gitlab-ci.yml
appveyor.yml
.drone.yml
cloudbuild.yaml
codeship-services.yml
codeship-steps.yml
.goreleaser.yml
.sops.yaml
.flux.yaml`;

function compile(line: string, directory: string) {
  const pattern = line.replace(/^!/, '');
  const anchored = pattern.slice(0, -1).includes('/');
  const glob = makeRe(joinPath(pattern), {
    dot: true,
    nobrace: true,
    nocomment: true,
    noext: true,
    nonegate: true,
  });
  // Minimatch's own expression for any depth is far slower, and each file meets each rule.
  const expression = new RegExp(
    [
      anchored ? '^' : '(^|/)',
      glob ? glob.source.slice(1, -1) : '(?!)',
      pattern.endsWith('/') ? '/' : '(/|$)',
    ].join(''),
  );
  return {
    ignores: !line.startsWith('!'),
    matches(path: string) {
      const below = pathBelow(directory, path);
      return below !== undefined && expression.test(below);
    },
  };
}

/**
 * Whether Flux leaves a file out. The last rule that matches the file or one of
 * its folders wins, so unlike in Git a rule can take back part of a folder.
 */
export function ignoreRules(
  texts: { directory: string; text: string }[],
): (path: string) => boolean {
  const rulesOf = ({ directory, text }: (typeof texts)[number]) =>
    text
      .split('\n')
      .map(line => line.trim())
      .filter(line => line && !line.startsWith('#'))
      .map(line => compile(line, directory));
  const own = texts.flatMap(rulesOf).reverse();
  const rules =
    own.length > 0 ? own : rulesOf({ directory: '', text: DEFAULT_RULES });
  return path => rules.find(rule => rule.matches(path))?.ignores ?? false;
}
