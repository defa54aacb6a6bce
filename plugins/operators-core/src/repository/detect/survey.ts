import { KubernetesObject } from '@operator-onboarding/backstage-plugin-operators-common';
import { isManifest } from '../../yaml/readYaml';
import { Snapshot } from '../Snapshot';

export interface Sighting {
  path: string;
  document: number;
  object: KubernetesObject;
}

/** A sighting in the shape that a build gives to an object. */
export const asDeclared = ({ object, ...declaredAt }: Sighting) => ({
  object,
  declaredAt,
});

/** The manifests in files whose text matches. Searching text is far cheaper than parsing it. */
export function survey(
  snapshot: Snapshot,
  paths: string[],
  pattern: RegExp,
): Sighting[] {
  return paths
    .filter(path => pattern.test(snapshot.read(path)!) && /\.ya?ml$/.test(path))
    .flatMap(path =>
      snapshot
        .yaml(path)!
        .documents.flatMap((object, document) =>
          isManifest(object) ? { path, document, object } : [],
        ),
    );
}
