import { projectPath } from '@internal/sandbox';
import { FINDING_CODES } from '@operator-onboarding/backstage-plugin-operators-common';
import fs from 'node:fs';
import path from 'node:path';

const read = (page: string) => fs.readFileSync(projectPath(page), 'utf8');
const filesIn = (pattern: string) =>
  fs.globSync(pattern, { cwd: projectPath('.') });

const anchorsOf = (page: string) =>
  [...read(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

describe('the manual', () => {
  it('links to the meaning of each finding', () => {
    const file = /\]\(\.\.\/(plugins\/.*?)\)/.exec(
      read('docs/findings.md'),
    )![1];
    const source = read(file);
    const explained = [...source.matchAll(/\/\/ .+\n +'([\w-]+)',/g)].map(
      ([, code]) => code,
    );
    expect(explained.sort()).toEqual([...FINDING_CODES].sort());
  });

  it('has each page in the README', () => {
    expect(
      filesIn('docs/*.md').filter(
        page => !read('README.md').includes(`(${page})`),
      ),
    ).toEqual([]);
  });

  it.each(filesIn('{README.md,docs/*.md,plugins/*/README.md}'))(
    'has no broken link in %s',
    page => {
      const broken = [
        ...read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g),
      ].filter(([, file, anchor]) => {
        const target = file ? path.join(path.dirname(page), file) : page;
        return (
          !fs.existsSync(projectPath(target)) ||
          (anchor && !anchorsOf(target).includes(anchor))
        );
      });
      expect(broken.map(([link]) => link)).toEqual([]);
    },
  );
});
