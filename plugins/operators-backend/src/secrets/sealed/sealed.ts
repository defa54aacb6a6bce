import { KubernetesObject } from '@operator-onboarding/backstage-plugin-operators-common';
import {
  error,
  quotedList,
  readYaml,
  writeYaml,
} from '@operator-onboarding/backstage-plugin-operators-core';
import { isEqual, mapValues, pick } from 'lodash';
import { devNull } from 'node:os';
import { Encryptor } from '../Encryptor';
import { runProgram, withTempFile } from '../runProgram';

const ALTERNATIVES = 'choose another source for the Secret';
const SHORTEST_RSA_BLOCK = 128;
const GCM_TAG = 16;

const parse = (text: string) =>
  readYaml(text).documents[0] as KubernetesObject | undefined;

/** It is given neither a kubeconfig nor the backend's environment, so it has no cluster to call. */
function runKubeseal(certificate: string, namespace: string, input: string) {
  return withTempFile('certificate.pem', certificate, file =>
    runProgram(
      'kubeseal',
      [
        `--cert=${file}`,
        `--kubeconfig=${devNull}`,
        `--namespace=${namespace}`,
        '--format=json',
      ],
      pick(process.env, 'PATH'),
      input,
    ),
  );
}

/**
 * How many bytes a sealed value holds, or -1 if it is none. It is two bytes of
 * length, an RSA block of that length, and the value under AES-GCM.
 */
function sealedLength(value: unknown): number {
  const bytes = Buffer.from(String(value), 'base64');
  const isBase64 = bytes.length > 2 && bytes.toString('base64') === value;
  const block = isBase64 ? bytes.readUInt16BE(0) : 0;
  return block < SHORTEST_RSA_BLOCK ? -1 : bytes.length - 2 - block - GCM_TAG;
}

const outline = (object: KubernetesObject) => [
  pick(object, 'apiVersion', 'kind', 'metadata', 'spec.template'),
  Object.keys(object.spec?.encryptedData ?? {}).sort(),
];

export const sealed: Encryptor = {
  description: 'sealed with kubeseal',

  async encrypt({ path, after, encryption }, values) {
    const planned = parse(after)!;
    // A kustomization may set the namespace, which only the template then names.
    const { name, namespace } = planned.spec.template.metadata;
    const secret = {
      apiVersion: 'v1',
      kind: 'Secret',
      // A hand-written SealedSecret may have its scope in an annotation.
      metadata: { name, namespace, annotations: planned.metadata.annotations },
      data: mapValues(values, value => Buffer.from(value).toString('base64')),
    };
    const result = await runKubeseal(
      encryption!.certificate!,
      namespace,
      JSON.stringify(secret),
    );
    const failed = (problem: string) => ({
      finding: error(
        'kubeseal-failed',
        `kubeseal could not seal \`${path}\`: ${problem}`,
        `Renew the cluster's certificate with \`kubeseal --fetch-cert\`, or ${ALTERNATIVES}.`,
        { path },
      ),
    });
    if (!result.ok) {
      return result.installed
        ? failed(result.problem.replace(/\s+/g, ' '))
        : {
            finding: error(
              'kubeseal-missing',
              `\`${path}\` must be sealed, but the Backstage backend has no \`kubeseal\`.`,
              `Install kubeseal on the backend's PATH, or ${ALTERNATIVES}.`,
              { path },
            ),
          };
    }
    const output = parse(result.output)?.spec?.encryptedData ?? {};
    const encryptedData = mapValues(values, (_, key) => output[key]);
    const unsealed = Object.keys(values).filter(
      key =>
        sealedLength(encryptedData[key]) !== Buffer.byteLength(values[key]),
    );
    return unsealed.length > 0
      ? failed(`it gave no sealed value for ${quotedList(unsealed)}.`)
      : {
          text: writeYaml([
            { ...planned, spec: { ...planned.spec, encryptedData } },
          ]),
        };
  },

  isEncryptionOf({ after }, text) {
    const found = parse(text);
    return (
      found !== undefined &&
      isEqual(outline(found), outline(parse(after)!)) &&
      Object.values(found.spec.encryptedData).every(
        value => sealedLength(value) >= 0,
      )
    );
  },
};
