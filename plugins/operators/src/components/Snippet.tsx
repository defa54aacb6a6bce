import { CodeSnippet } from '@backstage/core-components';

/** Lines of YAML to copy by hand. They are plain, as the highlighter has too little contrast. */
export function Snippet({ text }: { text?: string }) {
  return text ? (
    <CodeSnippet text={text.trimEnd()} language="text" showCopyCodeButton />
  ) : null;
}
