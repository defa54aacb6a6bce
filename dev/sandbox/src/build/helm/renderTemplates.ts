import { get } from 'lodash';
import { parseManifests } from '../../kubernetes/manifests';
import { withTempDir } from '../../process/files';
import { run } from '../../process/run';

/** A Go template, and the value of its dot. */
export interface TemplateJob {
  text: string;
  data: object;
}

const ACTION = /{{.*?}}/gs;

/** `normalize` and `slugify` are Argo CD's and Flux Operator's additions to Sprig. */
const CHART = {
  'Chart.yaml': 'apiVersion: v2\nname: templates\nversion: 0.0.0\n',
  'templates/texts.yaml': `
{{- define "normalize" }}{{ regexReplaceAll "[^a-z0-9.-]" (lower .) "-" | trunc 253 | trimAll "-." }}{{ end }}
{{- define "slugify" }}{{ regexReplaceAll "[^a-z0-9_]+" (lower .) "-" | trunc 63 | trimAll "-_" }}{{ end }}
apiVersion: sandbox.invalid/v1
kind: Texts
texts:
{{- range .Files.Get "jobs.json" | fromJsonArray }}
  - {{ tpl .text .data | toJson }}
{{- end }}
`,
};

/** Renders Go templates with Sprig's functions, all in one run of `helm`, which has both. */
export async function renderTemplates(
  jobs: TemplateJob[],
  options: { failOnMissingKey?: boolean } = {},
): Promise<string[]> {
  if (jobs.length === 0) return [];
  if (options.failOnMissingKey) jobs.forEach(requireKeys);
  const rewritten = jobs.map(({ text, data }) => ({
    data,
    text: text.replace(ACTION, action =>
      action.replace(/(?<![\w."$])(normalize|slugify)\b/g, 'include "$1"'),
    ),
  }));
  const files = { ...CHART, 'jobs.json': JSON.stringify(rewritten) };
  const { stdout } = await withTempDir(files, dir =>
    run('helm', ['template', dir]),
  );
  return parseManifests(stdout)[0].texts;
}

/** Helm has no `missingkey=error`, so the plain references are checked here. */
function requireKeys({ text, data }: TemplateJob): void {
  if (/{{-?\s*(if|range|with)\b/.test(text)) return;
  for (const [, key] of text.matchAll(/{{-?\s*\$?\.([\w.]+)\s*-?}}/g)) {
    if (get(data, key) === undefined)
      throw new Error(`map has no entry for key "${key}"`);
  }
}
