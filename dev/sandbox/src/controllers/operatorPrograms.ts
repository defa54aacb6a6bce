import { readFile } from 'node:fs/promises';
import { Manifest, parseManifests, ref } from '../kubernetes/manifests';
import { moduleFile, Program } from './programs';

/** Where each operator serves its webhooks, in its own network. */
export const WEBHOOK_PORT = 9443;
export const [CERT_FILE, KEY_FILE] = ['apiserver.crt', 'apiserver.key'];

export interface OperatorProgram {
  program: Program;
  /** False where its reconciler cannot finish without a running database. */
  reconciles: boolean;
  /** Whether it watches its own kinds, and so needs the CRDs that it was released with. */
  needsCrds: boolean;
  command(kubeconfig: string): { args: string[]; env?: NodeJS.ProcessEnv };
  /** What it logs once it is ready. */
  ready: RegExp;
  /** Its webhook configurations, in which only each service's path matters. */
  webhooks(): Promise<Manifest[]>;
}

/** The operators that run for real, by the name of their recipe. */
export const OPERATOR_PROGRAMS = {
  'cert-manager': {
    program: 'cert-manager',
    reconciles: true,
    needsCrds: true,
    command: kubeconfig => ({
      args: [
        `--kubeconfig=${kubeconfig}`,
        `--tls-cert-file=${CERT_FILE}`,
        `--tls-private-key-file=${KEY_FILE}`,
      ],
    }),
    ready: /Running the controllers/,
    webhooks: async () => [
      // The chart is the only place that has these, as templates that need its helpers.
      webhook('Validating', '/validate', 'cert-manager.io', ['*/*']),
      webhook(
        'Mutating',
        '/mutate',
        'cert-manager.io',
        ['certificaterequests'],
        ['CREATE'],
      ),
    ],
  },
  'cloudnative-pg': {
    program: 'cloudnative-pg',
    reconciles: false,
    needsCrds: true,
    command: () => ({
      args: ['controller', '--metrics-bind-address=0'],
      // Its webhooks judge every namespace, whichever the reconciler watches.
      env: { WEBHOOK_CERT_DIR: '.', WATCH_NAMESPACE: 'kube-public' },
    }),
    ready: /Serving webhook server/,
    async webhooks() {
      const file = 'config/webhook/manifests.yaml';
      return parseManifests(
        await readFile(await moduleFile('cloudnative-pg', file), 'utf8'),
      );
    },
  },
  'prometheus-operator': {
    program: 'prometheus-webhook',
    reconciles: false,
    needsCrds: false,
    command: () => ({
      args: [
        `--web.listen-address=:${WEBHOOK_PORT}`,
        `--web.cert-file=${CERT_FILE}`,
        `--web.key-file=${KEY_FILE}`,
      ],
    }),
    ready: /starting secure server/,
    webhooks: async () => [
      webhook(
        'Validating',
        '/admission-prometheusrules/validate',
        'monitoring.coreos.com',
        ['prometheusrules'],
      ),
    ],
  },
} satisfies Record<string, OperatorProgram>;

export type RealOperator = keyof typeof OPERATOR_PROGRAMS;

function webhook(
  type: 'Validating' | 'Mutating',
  path: string,
  group: string,
  resources: string[],
  operations = ['CREATE', 'UPDATE'],
): Manifest {
  return {
    ...ref(
      'admissionregistration.k8s.io/v1',
      `${type}WebhookConfiguration`,
      group,
    ),
    webhooks: [
      {
        name: `webhook.${group}`,
        admissionReviewVersions: ['v1'],
        sideEffects: 'None',
        clientConfig: { service: { path } },
        rules: [
          { apiGroups: [group], apiVersions: ['v1'], operations, resources },
        ],
      },
    ],
  };
}
