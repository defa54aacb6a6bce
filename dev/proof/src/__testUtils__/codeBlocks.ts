import { projectPath } from '@internal/sandbox';
import { readFileSync } from 'node:fs';

/** The fenced code blocks of one language on a page of the docs. */
export function codeBlocks(page: string, language: string): string[] {
  const text = readFileSync(projectPath('docs', page), 'utf8');
  const fence = new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\`$`, 'gms');
  return [...text.matchAll(fence)].map(([, code]) => code);
}
