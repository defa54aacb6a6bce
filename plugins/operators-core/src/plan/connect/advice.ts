import { Finding } from '@operator-onboarding/backstage-plugin-operators-common';
import { compact, uniq } from 'lodash';
import { warning } from '../../base/findings';
import { sameRef } from '../../base/objects';
import { quotedList } from '../../base/quotedList';
import { isOrWaitsFor } from '../../layouts/units';
import { labelsFrom } from '../../recipes/labelsFrom';
import { mappingsIn } from '../../repository/fields';
import { DeployedObject } from '../../repository/types';
import { getAt } from '../../yaml/pointer';
import { writeYaml } from '../../yaml/writeYaml';
import { ClusterDraft } from '../ClusterDraft';
import { titleOfWorkload } from '../workloads';
import { closedPolicies, Pods } from './closedPolicies';
import { podTemplateOf } from './containers';
import { Connecting, ConnectionDesign } from './designConnection';
import { NamedVariable } from './nameVariables';

const linesOf = (variables: NamedVariable[]): string =>
  writeYaml([{ env: variables.map(({ entry }) => entry) }]);

/** Gives the lines to add to an app that we cannot edit. `why` is a sentence. */
export function byHand(
  { workload, app }: Connecting,
  { variables }: ConnectionDesign,
  why: string,
  deployed?: DeployedObject,
): Finding {
  const isChart =
    deployed?.ref.kind === 'HelmRelease' ||
    deployed?.declaredAt.chart !== undefined;
  const remedy = compact([
    isChart
      ? "Add these lines to the chart's values, under its key for a container's variables, often `env` or `extraEnv`."
      : "Add these lines to the app's container.",
    !app.namespace &&
      `They work if it runs in the namespace \`${workload.ref.namespace}\`.`,
  ]).join(' ');
  return {
    ...warning(
      'app-not-edited',
      `\`${app.hint.name}\` must be connected to the ${titleOfWorkload(workload)} by hand. ${why}`,
      remedy,
      deployed && { path: deployed.declaredAt.path },
    ),
    snippet: linesOf(variables),
  };
}

function secretElsewhere(
  { app, under = '' }: Connecting,
  { withheld }: ConnectionDesign,
): Finding[] {
  const secrets = compact(withheld.map(({ secret }) => secret));
  if (secrets.length === 0) {
    return [];
  }
  const names = quotedList(uniq(secrets.map(({ name }) => name)));
  const finding = warning(
    'secret-elsewhere',
    `\`${app.hint.name}\` runs in \`${app.namespace}\`, and a pod cannot read a Secret of another namespace. ${names} will be in \`${secrets[0].namespace}\`, so the app does not get ${quotedList(withheld.map(({ entry }) => entry.name))}.`,
    `Put the workload in \`${app.namespace}\`. Or have ${names} copied there, as by an ExternalSecret with the Kubernetes provider or by Reflector, then connect again and say that the Secrets are copied. That adds these lines.`,
    { field: `${under}secretsCopied` },
  );
  return [{ ...finding, snippet: linesOf(withheld) }];
}

function closedNetwork(
  { cluster, recipes }: ClusterDraft,
  { workload, app }: Connecting,
  { port, containers }: ConnectionDesign,
): Finding[] {
  const { ref, primary } = workload;
  const labels = labelsFrom(recipes.kind(ref)?.kind.pods, primary.object);
  if (!port || !labels || !ref.namespace) {
    return [];
  }
  const server = {
    title: `the ${titleOfWorkload(workload)}`,
    namespace: ref.namespace,
    labels,
  };
  const podLabels = uniq(containers.map(({ of }) => of.object)).map(
    object =>
      getAt(
        object,
        `${podTemplateOf(object)}/metadata/labels`,
      ) as Pods['labels'],
  );
  return (podLabels.length > 0 ? podLabels : [undefined]).flatMap(own => {
    const client = {
      title: `\`${app.hint.name}\``,
      namespace: app.namespace ?? server.namespace,
      labels: own,
    };
    return closedPolicies(cluster, client, server, port);
  });
}

/**
 * Whether Flux applies the workload only once this app is healthy. The app
 * cannot be healthy while it waits for the workload's Secret.
 */
export function awaitsApp(
  { cluster }: ClusterDraft,
  { workload }: Connecting,
  { ref, unit }: DeployedObject,
): boolean {
  const { wait, healthChecks } = unit.object?.spec ?? {};
  const own = cluster.find(workload.ref)!.unit;
  return (
    ref.kind !== 'CronJob' &&
    (wait === true ||
      mappingsIn(healthChecks).some(({ name }) => name === ref.name)) &&
    !sameRef(own.ref, unit.ref) &&
    isOrWaitsFor(cluster, own, unit.ref)
  );
}

/** What else the app needs before it can use the workload. */
export function adviceFor(
  draft: ClusterDraft,
  connecting: Connecting,
  design: ConnectionDesign,
): Finding[] {
  return [
    ...design.caveats.map(({ message, remedy }) =>
      warning(
        'app-connected',
        `The ${titleOfWorkload(connecting.workload)}: ${message}`,
        remedy,
      ),
    ),
    ...secretElsewhere(connecting, design),
    ...closedNetwork(draft, connecting, design),
  ];
}
