import { warning } from '../../base/findings';
import { isMapping } from '../../yaml/pointer';
import { isManifest } from '../../yaml/readYaml';
import { TrackedFiles } from '../TrackedFiles';
import { Build, resourceOf } from './Build';

const REMEDY = 'Repair the file, or move it out of what the cluster applies.';

function itemsOf(document: unknown): unknown[] {
  return isMapping(document) &&
    typeof document.kind === 'string' &&
    document.kind.endsWith('List') &&
    'items' in document
    ? [document.items ?? []].flat().flatMap(itemsOf)
    : [document];
}

/** The documents of a file that a build reads. A broken file has none. */
export function readDocuments(
  files: TrackedFiles,
  path: string,
  build: Build,
): unknown[] {
  const { documents = [], problem } = files.yaml(path) ?? {};
  build.reached.add(path);
  if (problem) {
    build.findings.add(
      warning(
        'file-unreadable',
        `\`${path}\` is not valid YAML, so the build that reads it fails: ${problem.message}`,
        REMEDY,
        { path, line: problem.line },
      ),
    );
  }
  return documents;
}

/** Adds a file's objects to a build. */
export function readManifests(
  files: TrackedFiles,
  path: string,
  build: Build,
): void {
  readDocuments(files, path, build).forEach((content, document) => {
    for (const object of itemsOf(content)) {
      if (isManifest(object)) {
        const declaredAt = { path, document };
        build.resources.push(resourceOf({ object, declaredAt }));
      } else if (
        !isMapping(object) ||
        !(object.sops || object.metadata?.generateName)
      ) {
        build.findings.add(
          warning(
            'file-unreadable',
            `\`${path}\` is among a cluster's manifests, but has a document with no \`apiVersion\`, \`kind\` or \`metadata.name\`.`,
            REMEDY,
            { path },
          ),
        );
      }
    }
  });
}
