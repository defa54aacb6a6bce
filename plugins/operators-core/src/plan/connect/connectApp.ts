import {
  ANNOTATIONS,
  stringifyObjectRef,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { isEqual, mapValues, uniq } from 'lodash';
import { error, Refusal, warning } from '../../base/findings';
import { quotedList } from '../../base/quotedList';
import { shortName } from '../../base/shortName';
import {
  AppConnection,
  connectedApps,
  connectionsOn,
  isConnectable,
  stringifyConnection,
} from '../../inventory/appConnections';
import { Workload } from '../../inventory/types';
import { DeployedObject } from '../../repository/types';
import { ClusterDraft } from '../ClusterDraft';
import { refusalOf } from '../edit/attempts';
import { describeAbsence } from '../findApp';
import { titleOfWorkload } from '../workloads';
import { setAdmitted } from './admit';
import { adviceFor, awaitsApp, byHand } from './advice';
import { attach } from './attach';
import { digestOf, EnvByContainer } from './containers';
import {
  Connecting,
  ConnectionDesign,
  designConnection,
} from './designConnection';
import { detach } from './detach';
import { disconnectApps } from './disconnectApps';
import { AppEdit } from './editApp';
import { otherEnvOf } from './nameVariables';

/** The annotation's key. It has the workload's whole reference where the app already uses a namesake. */
function keyFor({ workload: { ref } }: Connecting, app: DeployedObject) {
  const [plain, full] = [ref.name, stringifyObjectRef(ref)].map(
    name => ANNOTATIONS.connected + shortName(name),
  );
  return app.object.metadata.annotations?.[plain] ? full : plain;
}

function connectionFor(
  connecting: Connecting,
  { settings, containers, variables }: ConnectionDesign,
  app: DeployedObject,
): { connection: AppConnection; earlier?: AppConnection; env: EnvByContainer } {
  const workload = stringifyObjectRef(connecting.workload.ref);
  const earlier = connectionsOn(app.object).find(
    each => each.workload === workload,
  );
  const entries = variables.map(({ entry }) => entry);
  const added = Object.fromEntries(
    containers
      .filter(({ of }) => of === app)
      .map(container => {
        const had = otherEnvOf(container, workload).map(({ name }) => name);
        return [
          container.name,
          entries.filter(({ name }) => !had.includes(name)),
        ];
      }),
  );
  const connection = {
    key: earlier?.key ?? keyFor(connecting, app),
    workload,
    component: connecting.app.component,
    ...settings,
    admitted: connecting.admitted,
    added: mapValues(added, list => list.map(({ name }) => name)),
    digest: digestOf(added),
    empty: earlier?.empty ?? [],
  };
  return { connection, earlier, env: mapValues(added, () => entries) };
}

const wordsOf = (connection: AppConnection) =>
  new Set(stringifyConnection(connection).split(' '));

/** An app and its workload may wait for each other. That is refused where the Secret is yet to be made. */
function checkOrder(
  draft: ClusterDraft,
  connecting: Connecting,
  { variables, settings }: ConnectionDesign,
  app: DeployedObject,
): void {
  if (
    !variables.some(each => each.secret) ||
    !awaitsApp(draft, connecting, app)
  ) {
    return;
  }
  const { primary, members } = connecting.workload;
  const isNew = [
    primary,
    ...members.filter(({ ref }) => ref.name === settings.user),
  ].some(({ ref }) => !draft.original.find(ref));
  const [first, second] = [app, primary].map(({ unit }) => unit.ref.name);
  const message = `\`${second}\` is applied only once \`${first}\` is healthy, and \`${first}\` would wait for its Secret.`;
  const remedy = `Take \`${first}\` out of what \`${second}\` depends on, and give their Namespace a Kustomization of its own.`;
  if (isNew) {
    throw new Refusal(error('order-not-guaranteed', message, remedy));
  }
  draft.report(
    warning(
      'order-not-guaranteed',
      `${message} On a new cluster, neither would start.`,
      remedy,
      { path: primary.unit.declaredAt?.path },
    ),
  );
}

/**
 * The clusters whose shared files a connection may go into: those that were
 * asked for, and that get this very workload from the same file.
 */
function sharersOf(
  draft: ClusterDraft,
  { ref, primary }: Workload,
  asked: string[],
): string[] {
  return asked.filter(name => {
    const twin = draft.repository.cluster(name)?.find(ref);
    return (
      name === draft.name ||
      (twin?.declaredAt.path === primary.declaredAt.path &&
        isEqual(twin.object, primary.object))
    );
  });
}

function connectObject(
  draft: ClusterDraft,
  connecting: Connecting,
  design: ConnectionDesign,
  app: DeployedObject,
): void {
  const { workload, clusters } = connecting;
  const { connection, earlier, env } = connectionFor(connecting, design, app);
  const title = `${app.ref.kind} \`${app.ref.name}\``;
  if (!earlier || !isEqual(wordsOf(earlier), wordsOf(connection))) {
    checkOrder(draft, connecting, design, app);
    const sharers = sharersOf(draft, workload, clusters);
    if (earlier) {
      detach(new AppEdit(draft, app, clusters), earlier);
    }
    attach(new AppEdit(draft, app, sharers), connection, env);
  } else if (isEqual(draft.original.find(app.ref)?.object, app.object)) {
    // Git had it already. Otherwise this plan made it, in a file that clusters share.
    return;
  }
  const { user } = design.settings;
  draft.say(
    `Connects the ${title} to the ${titleOfWorkload(workload)}${user ? ` as \`${user}\`` : ''}, through ${quotedList(design.variables.map(({ entry }) => entry.name))},`,
  );
  draft.step(app.unit.ref, `Connect the ${title}`);
}

/**
 * Gives a Component's containers a workload's variables, and opens the
 * workload's network policy. For what cannot be edited, it gives the lines.
 */
export function connectApp(draft: ClusterDraft, asked: Connecting): void {
  const { workload, app, clusters } = asked;
  const design = designConnection(draft, asked);
  const { namespace } = app;
  const opened = setAdmitted(
    draft,
    workload,
    { namespace, admit: true },
    sharersOf(draft, workload, clusters),
  );
  // Whichever app of a namespace is the last to go closes the policy again.
  const inherited = connectedApps(
    draft.cluster,
    stringifyObjectRef(workload.ref),
  ).some(
    ({ deployed, connection }) =>
      deployed.ref.namespace === namespace && connection.admitted,
  );
  const connecting = {
    ...asked,
    admitted: asked.admitted || opened || inherited,
  };

  const chosen = uniq(design.containers.map(({ of }) => of));
  const manual = (why: string, deployed?: DeployedObject) =>
    draft.report(byHand(connecting, design, why, deployed));
  if (design.variables.length > 0) {
    for (const deployed of chosen) {
      const refusal = refusalOf(draft, () =>
        connectObject(draft, connecting, design, deployed),
      );
      if (refusal) {
        manual(refusal.message, deployed);
      }
    }
    for (const deployed of app.objects.filter(
      ({ ref }) => !isConnectable(ref),
    )) {
      const { kind, name } = deployed.ref;
      manual(
        kind === 'HelmRelease'
          ? `The chart of the HelmRelease \`${name}\` makes its pods.`
          : `\`${name}\` is a ${kind}, and only a Deployment, a StatefulSet or a CronJob is edited.`,
        deployed,
      );
    }
    if (app.objects.length === 0) {
      manual(describeAbsence(draft.name, app));
    }
  }
  const dropped = design.connected.filter(
    ({ deployed }) =>
      design.variables.length === 0 || !chosen.includes(deployed),
  );
  disconnectApps(draft, workload, clusters, dropped);
  draft.report(...adviceFor(draft, connecting, design));
}
