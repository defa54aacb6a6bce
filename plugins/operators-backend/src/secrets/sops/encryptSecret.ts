import { Finding } from '@operator-onboarding/backstage-plugin-operators-common';
import {
  error,
  quotedList,
  Snapshot,
} from '@operator-onboarding/backstage-plugin-operators-core';
import { isEqual, union } from 'lodash';
import { dirname, join, posix } from 'node:path';
import { Encrypted } from '../Encryptor';
import { ProgramResult, withTempFile } from '../runProgram';
import { runSops } from './runSops';
import { identityOf, keysInClear, parseSecret, Secret } from './Secret';

const CONFIG = '.sops.yaml';
const REGEX = '`encrypted_regex: ^(data|stringData)$`';
const ALTERNATIVES = 'use an ExternalSecret or an existing Secret';

export function nearestSopsConfig(
  snapshot: Snapshot,
  path: string,
): string | undefined {
  const folder = posix.dirname(path);
  const config = posix.join(folder, CONFIG);
  if (snapshot.has(config)) {
    return config;
  }
  return folder === path ? undefined : nearestSopsConfig(snapshot, folder);
}

/** Only the config is written to disk. sops matches rules from its folder. */
function encryptUnder(
  config: string,
  relativePath: string,
  secret: Secret,
): Promise<ProgramResult> {
  return withTempFile(CONFIG, config, file =>
    runSops(
      [
        ...['--config', file, 'encrypt'],
        ...['--filename-override', join(dirname(file), relativePath)],
        ...['--input-type', 'json', '--output-type', 'yaml'],
      ],
      JSON.stringify(secret),
    ),
  );
}

function failureOf(
  { installed, problem }: Extract<ProgramResult, { ok: false }>,
  path: string,
  config: string,
): Finding {
  if (!installed) {
    return error(
      'sops-missing',
      `\`${path}\` must be encrypted, but the Backstage backend has no \`sops\`.`,
      `Install sops 3.9 or later on the backend's PATH, or ${ALTERNATIVES}.`,
      { path },
    );
  }
  return problem.includes('no matching creation rules')
    ? error(
        'sops-no-rule',
        `No creation rule in \`${config}\` matches \`${path}\`.`,
        `Add a rule whose \`path_regex\` matches it, with ${REGEX}, or ${ALTERNATIVES}.`,
        { path: config },
      )
    : error(
        'sops-failed',
        `sops could not encrypt \`${path}\` under \`${config}\`: ${problem.replace(/\s+/g, ' ')}`,
        `Correct \`${config}\`, or give the backend access to the keys that it names.`,
        { path: config },
      );
}

/** sops exits with 0 whatever its rule leaves readable, so the result is checked. */
function flawOf(plain: Secret, text: string, path: string, config: string) {
  const encrypted = parseSecret(text)!;
  // A value may itself look encrypted, so it must also have changed.
  const unchanged = Object.entries(plain.stringData ?? {})
    .filter(([key, value]) => value && encrypted.stringData?.[key] === value)
    .map(([key]) => key);
  const clear = union(keysInClear(encrypted), unchanged);
  const remedy = `Give that rule ${REGEX}, or ${ALTERNATIVES}.`;
  if (clear.length > 0) {
    return error(
      'sops-leaves-clear',
      `The rule in \`${config}\` for \`${path}\` would leave ${quotedList(clear)} in clear.`,
      remedy,
      { path: config },
    );
  }
  return isEqual(identityOf(encrypted), identityOf(plain))
    ? undefined
    : error(
        'sops-hides-identity',
        `The rule in \`${config}\` for \`${path}\` would encrypt \`apiVersion\`, \`kind\` or \`metadata\`, so the Secret could not be applied.`,
        remedy,
        { path: config },
      );
}

/** Encrypts one Secret under the nearest `.sops.yaml` above its path. */
export async function encryptSecret(
  secret: Secret,
  path: string,
  snapshot: Snapshot,
): Promise<Encrypted> {
  const config = nearestSopsConfig(snapshot, path);
  if (!config) {
    const finding = error(
      'sops-no-rule',
      `\`${path}\` must be encrypted, but no folder above it has a \`${CONFIG}\`.`,
      `Commit one with the cluster's public key and ${REGEX}, or ${ALTERNATIVES}.`,
      { path },
    );
    return { finding };
  }
  const result = await encryptUnder(
    snapshot.read(config)!,
    posix.relative(posix.dirname(config), path),
    secret,
  );
  if (!result.ok) {
    return { finding: failureOf(result, path, config) };
  }
  const finding = flawOf(secret, result.output, path, config);
  return finding ? { finding } : { text: result.output };
}
