import { error, Refusal } from '../../base/findings';
import { joinPath, parentOf } from '../../repository/paths';
import { Cluster, Repository } from '../../repository/types';

/** The name that Flux's guide gives the certificate's file. */
const USUAL_NAME = 'pub-sealed-secrets.pem';
const PEM = /-----BEGIN CERTIFICATE-----([\w+/=\s]+)-----END CERTIFICATE-----/;

/** Only the cluster's own folder is searched, because another cluster's key would seal as well. */
function usualPath({ entryPoint }: Cluster, { snapshot }: Repository): string {
  const folder = snapshot.has(entryPoint) ? parentOf(entryPoint) : entryPoint;
  return joinPath(folder, USUAL_NAME);
}

/** The public certificate of a cluster's Sealed Secrets controller, from the config or from Git. */
export function certificateOf(
  cluster: Cluster,
  repository: Repository,
  field: string,
): string {
  const { certificate, path = usualPath(cluster, repository) } =
    cluster.settings.sealedSecrets ?? {};
  const text = certificate ?? repository.snapshot.read(path);
  const body = PEM.exec(text ?? '')?.[1];
  if (!body) {
    const where = certificate
      ? 'Its `sealedSecrets.certificate`'
      : `\`${path}\``;
    throw new Refusal(
      error(
        'sealing-certificate-missing',
        `\`${cluster.name}\` has no certificate to seal with. ${where} ${text === undefined ? 'is not in Git' : 'holds none in PEM form'}.`,
        "Put the output of `kubeseal --fetch-cert` there, or set the cluster's `sealedSecrets` in the config.",
        { field },
      ),
    );
  }
  // Folded or indented YAML leaves white space that a PEM reader refuses.
  const lines = body.trim().replace(/\s+/g, '\n');
  return `-----BEGIN CERTIFICATE-----\n${lines}\n-----END CERTIFICATE-----\n`;
}
