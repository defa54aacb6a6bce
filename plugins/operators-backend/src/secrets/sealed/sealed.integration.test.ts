import { createMockDirectory } from '@backstage/backend-test-utils';
import { run } from '@internal/sandbox';
import {
  database,
  noFacts,
  TestRepository,
} from '@operator-onboarding/backstage-plugin-operators-core/testUtils';
import { readFileSync, writeFileSync } from 'node:fs';
import { devNull } from 'node:os';
import { encryptSecrets } from '../encryptSecrets';
import { isSecretChange } from '../secretFile';
import { sealed as encryptor } from './sealed';
import { tryEncryption } from '../tryEncryption';

jest.setTimeout(60_000);

const directory = createMockDirectory();
const [key, cert] = ['key.pem', 'cert.pem'].map(name =>
  directory.resolve(name),
);
const IN_GIT = 'applications/overlays/dev/pub-sealed-secrets.pem';
const keys = { AWS_ACCESS_KEY_ID: 'id', AWS_SECRET_ACCESS_KEY: 'key' };
const secrets = { id: '0123', key: ' größe: "${x}" #\r\ntwo\n' };
const request = database({
  values: { backupDestination: 's3://acme-backups/pg' },
  secrets: { backup: { source: 'sealed', keys } },
});
let pem: string;

beforeAll(async () => {
  await run('openssl', [
    ...['req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-subj', '/CN=test'],
    ...['-keyout', key, '-out', cert],
  ]);
  pem = readFileSync(cert, 'utf8');
});
afterEach(() => jest.restoreAllMocks());

function fleet(files = {}, sealedSecrets?: object) {
  const repository = new TestRepository({
    facts: noFacts,
    settings: { clusters: [{ name: 'dev', sealedSecrets }] },
  });
  Object.assign(repository.files, files);
  return repository;
}

/** Plans, seals and merges. */
async function publish(repository: TestRepository, asked, values = secrets) {
  const { snapshot } = repository.model;
  const plan = repository.merge(asked);
  const change = plan.changes.find(isSecretChange)!;
  const { changes } = await encryptSecrets(plan, snapshot, values);
  const text = changes.find(({ path }) => path === change.path)!.after!;
  repository.files[change.path] = text;
  return { plan, change, text };
}

async function unseal(input: string) {
  const { stdout } = await run(
    'kubeseal',
    [
      '--recovery-unseal',
      `--recovery-private-key=${key}`,
      `--kubeconfig=${devNull}`,
    ],
    { input },
  );
  return Object.values<string>(JSON.parse(stdout).data).map(value =>
    Buffer.from(value, 'base64').toString(),
  );
}

it.each([
  [
    'the entry point',
    () => fleet({ [IN_GIT]: `\ufeff${pem.replaceAll('\n', '\r\n')}` }),
  ],
  [
    'a configured path',
    () => fleet({ 'keys/a.pem': pem }, { path: 'keys/a.pem' }),
  ],
  ['the config', () => fleet({}, { certificate: pem.replaceAll('\n', ' ') })],
])('seals with the certificate from %s', async (_, repositoryOf) => {
  const { plan, text } = await publish(repositoryOf(), request);
  expect(await unseal(text)).toEqual([secrets.id, secrets.key]);
  expect(JSON.stringify(plan.changes)).not.toContain('decryption');
  expect(plan.privileges.filter(({ onlyWarns }) => !onlyWarns)).toEqual([]);
});

it('binds the values to their namespace, keeps them in a re-run, and rotates them', async () => {
  const repository = fleet({ [IN_GIT]: pem });
  const { change, text } = await publish(repository, request);
  await expect(
    unseal(text.replaceAll('namespace: orders', 'namespace: other')),
  ).rejects.toThrow();
  expect(encryptor.isEncryptionOf(change, text)).toBe(true);
  expect(encryptor.isEncryptionOf(change, change.after)).toBe(false);
  expect(repository.merge(request).changes).toEqual([]);

  const rotated = await publish(
    repository,
    {
      verb: 'update',
      clusters: ['dev'],
      workload: 'postgresql.acid.zalan.do/orders/orders-db',
      secrets: { backup: { source: 'sealed', keys, rotate: true } },
    },
    { id: 'new', key: 'newer' },
  );
  expect(rotated.plan.changes.map(({ path }) => path)).toEqual([change.path]);
  expect(await unseal(rotated.text)).toEqual(['new', 'newer']);
});

it("does not seal with another cluster's certificate", () => {
  expect(
    fleet({ 'applications/overlays/prod/pub-sealed-secrets.pem': pem }).errors(
      request,
    ),
  ).toMatchObject([
    {
      code: 'sealing-certificate-missing',
      message: expect.stringContaining(IN_GIT),
    },
  ]);
});

describe('the preview', () => {
  async function codesWith(certificate: string) {
    const repository = fleet({ [IN_GIT]: certificate });
    const findings = await tryEncryption(
      repository.plan(request),
      repository.model.snapshot,
    );
    return findings.map(({ code }) => code);
  }

  it('reports a broken certificate', async () => {
    expect(await codesWith(pem.replace(/\n.{20}/, '\n'))).toEqual([
      'kubeseal-failed',
    ]);
  });

  it('reports a missing kubeseal, and one that leaves values readable', async () => {
    jest.replaceProperty(process, 'env', { PATH: directory.path });
    expect(await codesWith(pem)).toEqual(['kubeseal-missing']);
    const encryptedData = { AWS_ACCESS_KEY_ID: btoa('sample') };
    writeFileSync(
      directory.resolve('kubeseal'),
      `#!/bin/sh\necho '${JSON.stringify({ spec: { encryptedData } })}'\n`,
      { mode: 0o755 },
    );
    expect(await codesWith(pem)).toEqual(['kubeseal-failed']);
  });
});
