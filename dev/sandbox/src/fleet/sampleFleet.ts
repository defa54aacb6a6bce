import { mapValues } from 'lodash';
import { GiteaRepository } from '../gitea/GiteaRepository';
import { Gitea } from '../gitea/startGitea';
import { Files, readFiles } from '../process/files';
import { projectPath } from '../process/paths';
import { run } from '../process/run';

/** The URL by which the sample's manifests name their repository, unless told another. */
export const SAMPLE_FLEET_URL = 'https://git.example.com/platform/fleet';

/** The entry point of each cluster of the sample. */
export const SAMPLE_CLUSTERS = {
  dev: 'applications/overlays/dev',
  prod: 'applications/overlays/prod',
  edge: 'clusters/edge/root.yaml',
};

const AGE_RECIPIENT = /age1\w+/;

/** The files of the sample fleet repository. Nobody holds the key of the default recipient. */
export function sampleFleet(
  options: { url?: string; ageRecipient?: string } = {},
): Files {
  const { url = SAMPLE_FLEET_URL, ageRecipient } = options;
  return mapValues(readFiles(projectPath('dev/sandbox/fleet')), text =>
    text
      .replaceAll(SAMPLE_FLEET_URL, url)
      .replace(AGE_RECIPIENT, found => ageRecipient ?? found),
  );
}

/** A new age key pair. `identity` is a value for `SOPS_AGE_KEY`. */
async function generateAgeKey(): Promise<{
  identity: string;
  recipient: string;
}> {
  const { stdout } = await run('age-keygen', []);
  return {
    identity: stdout.match(/^AGE-SECRET-KEY-\w+/m)![0],
    recipient: stdout.match(AGE_RECIPIENT)![0],
  };
}

/** Pushes the sample to Gitea, under its own URL and with a new age key. */
export async function createSampleFleet(
  gitea: Gitea,
  name = 'fleet',
): Promise<{ repository: GiteaRepository; ageIdentity: string }> {
  const { identity, recipient } = await generateAgeKey();
  const repository = await gitea.createRepository(name);
  await repository.commit(
    sampleFleet({ url: repository.url, ageRecipient: recipient }),
    {
      message: 'Bootstrap the clusters',
    },
  );
  return { repository, ageIdentity: identity };
}
