import { NotFoundError, ServiceUnavailableError } from '@backstage/errors';
import {
  Choices,
  GroupKind,
  KindChoice,
  KindSchema,
  KubernetesObject,
} from '@operator-onboarding/backstage-plugin-operators-common';
import {
  isKind,
  isManifest,
  KINDS,
  sameKind,
} from '@operator-onboarding/backstage-plugin-operators-core';
import { attempt, sortBy, uniq, uniqBy } from 'lodash';
import { definedBy } from './definedBy';
import { liveChoices, provenOr } from './liveChoices';
import { Viewer } from './Viewer';

function examplesIn({ metadata }: KubernetesObject): KubernetesObject[] {
  const examples = attempt(JSON.parse, metadata.annotations?.['alm-examples']);
  return Array.isArray(examples) ? examples.filter(isManifest) : [];
}

/** A cluster's custom kinds. Whole CRDs run to tens of megabytes, so these come from their names and from discovery. */
export async function kindChoices(
  viewer: Viewer,
  cluster: string,
): Promise<Choices<KindChoice>> {
  const target = await viewer.cluster(cluster);
  const crds = await viewer.ask(questions =>
    questions.list(cluster, KINDS.crd, undefined, { metadataOnly: true }),
  );
  const names = provenOr(crds).map(({ metadata }) => metadata.name);
  const groups = uniq(names.map(name => name.slice(name.indexOf('.') + 1)));
  const served = await Promise.all(
    groups.map(group =>
      viewer.ask(questions => questions.served(cluster, group)),
    ),
  );
  const kinds = [
    ...served
      .flatMap(provenOr)
      .filter(({ plural, group }) => names.includes(`${plural}.${group}`)),
    ...(await target.repository.run('kindsInGit', { cluster })),
  ].map(({ group, kind, version, namespaced }) => ({
    group,
    kind,
    version,
    namespaced,
  }));
  const items = uniqBy(kinds, ({ group, kind }) => `${kind}.${group}`);
  return liveChoices(sortBy(items, ['group', 'kind']), crds, ...served);
}

export async function kindSchema(
  viewer: Viewer,
  { cluster, ...kind }: { cluster: string } & GroupKind,
): Promise<KindSchema> {
  const target = await viewer.cluster(cluster);
  const [crd, csvs] = await Promise.all([
    viewer.ask(questions => questions.crd(cluster, kind)),
    viewer.ask(questions =>
      questions.list(cluster, KINDS.csv, undefined, {
        labelSelector: '!olm.copiedFrom',
        metadataOnly: true,
      }),
    ),
  ]);
  const defined =
    (crd.proven && crd.value && definedBy(crd.value)) ||
    (await target.repository.run('kindsInGit', { cluster, wanted: kind })).find(
      each => sameKind(each, kind),
    );
  if (!defined) {
    const name = `${kind.kind}.${kind.group}`;
    throw crd.proven
      ? new NotFoundError(`\`${cluster}\` has no CRD for \`${name}\`.`)
      : new ServiceUnavailableError(
          `The CRD of \`${name}\` could not be read: ${crd.reason}`,
        );
  }
  const examples = provenOr(csvs)
    .flatMap(examplesIn)
    .filter(example => isKind(example, kind));
  return {
    ...defined,
    examples: uniqBy(examples, example => JSON.stringify(example)),
  };
}
