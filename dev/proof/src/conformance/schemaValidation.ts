import {
  ApiServer,
  parseManifests,
  readCrds,
  readFiles,
  startApiServer,
} from '@internal/sandbox';
import {
  groupOf,
  KubernetesObject,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { validateResource } from '@operator-onboarding/backstage-plugin-operators-node';
import { chunk, omit, partition, range } from 'lodash';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { Figure, Measure, readJsonLines } from './measure';
import { mutationsOf, seededChoices } from './mutations';

const SEED = Number(process.env.CONFORMANCE_SEED ?? 1);
const ROUNDS = 2;
const REQUESTS_AT_ONCE = 8;

interface Case {
  name: string;
  crd: KubernetesObject;
  object: KubernetesObject;
}

const versionOf = ({ crd, object }: Case) =>
  crd.spec.versions.find(({ name }: { name: string }) =>
    object.apiVersion.endsWith(`/${name}`),
  );

/** Each object that has a CRD, and its mutations. */
function casesOf(
  objects: [name: string, object: KubernetesObject][],
  crds: KubernetesObject[],
): Case[] {
  const choose = seededChoices(SEED);
  return objects.flatMap(([name, given]) => {
    const crd = crds.find(
      ({ spec }) =>
        spec.names.kind === given.kind &&
        spec.group === groupOf(given.apiVersion ?? ''),
    );
    if (!crd) {
      return [];
    }
    const metadata = {
      ...omit(given.metadata, 'resourceVersion', 'managedFields'),
      namespace: 'default',
    };
    const sample = {
      name,
      crd,
      object: { ...given, metadata } as KubernetesObject,
    };
    const schema = versionOf(sample)?.schema.openAPIV3Schema;
    const mutations = range(ROUNDS).flatMap(() =>
      mutationsOf(sample.object, schema, choose),
    );
    return [
      sample,
      ...mutations.map(({ object, change }) => ({
        name: `${name}, ${change}`,
        crd,
        object,
      })),
    ];
  });
}

async function judge(server: ApiServer, { name, crd, object }: Case) {
  const scope = crd.spec.scope === 'Cluster' ? '' : '/namespaces/default';
  const { ok, status, body } = await server.admin.request(
    'POST',
    `/apis/${object.apiVersion}${scope}/${crd.spec.names.plural}?dryRun=All&fieldValidation=Strict`,
    object,
  );
  if (!ok && ![400, 404, 422].includes(status)) {
    console.warn(
      `The API server answered ${status} to ${name}: ${body.message}`,
    );
  }
  const ours = validateResource(crd, object).find(
    ({ severity }) => severity === 'error',
  );
  return {
    accepted: ok,
    agreed: ok === !ours,
    miss: `${name}: ${ours?.message ?? body.message}`,
  };
}

async function figuresOf(
  server: ApiServer,
  subject: string,
  cases: Case[],
): Promise<Figure[]> {
  const verdicts = [];
  for (const batch of chunk(cases, REQUESTS_AT_ONCE)) {
    verdicts.push(
      ...(await Promise.all(batch.map(each => judge(server, each)))),
    );
  }
  const [accepted, refused] = partition(verdicts, 'accepted');
  return [
    {
      name: `${subject} that the API server accepts, and we do`,
      of: accepted,
      target: 1,
    },
    {
      name: `${subject} that the API server refuses, and we do`,
      of: refused,
      target: 0.98,
    },
  ].map(({ name, of, target }) => ({
    name,
    target,
    total: of.length,
    misses: of.filter(({ agreed }) => !agreed).map(({ miss }) => miss),
  }));
}

async function operatorSamples(corpus: string): Promise<Case[]> {
  const cases = [];
  for (const operator of readdirSync(join(corpus, 'operators')).sort()) {
    const folder = join(corpus, 'operators', operator);
    const files = Object.entries(readFiles(join(folder, 'samples'))).sort();
    const samples = files.flatMap(([path, text]) =>
      parseManifests(text).map((object): [string, KubernetesObject] => [
        `${operator}/${path}`,
        object,
      ]),
    );
    cases.push(...casesOf(samples, await readCrds(join(folder, 'crds'))));
  }
  return cases;
}

async function healthObjects(corpus: string): Promise<Case[]> {
  const files = readdirSync(join(corpus, 'crds')).filter(file =>
    file.endsWith('.yaml'),
  );
  const crds = await Promise.all(
    files.map(file => readCrds(join(corpus, 'crds', file))),
  );
  const rows = readJsonLines<{ id: string; object: KubernetesObject }>(
    join(corpus, 'health/cases.jsonl'),
  );
  return casesOf(
    rows.map(({ id, object }) => [
      id,
      omit(object, 'status') as KubernetesObject,
    ]),
    crds.flat(),
  );
}

export const schemaValidation: Measure = async corpus => {
  const samples = await operatorSamples(corpus);
  const others = await healthObjects(corpus);
  const server = await startApiServer();
  try {
    // No operator runs here to answer a conversion webhook.
    const crds = [...new Set([...samples, ...others].map(({ crd }) => crd))];
    await server.installCrds(
      crds.map(crd => ({ ...crd, spec: omit(crd.spec, 'conversion') })),
    );
    return [
      ...(await figuresOf(server, 'Operator samples and mutations', samples)),
      ...(await figuresOf(server, 'Other kinds and mutations', others)),
    ];
  } finally {
    await server.stop();
  }
};
