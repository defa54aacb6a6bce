import { partition } from 'lodash';
import { error, Refusal, warning } from '../../base/findings';
import { quotedList } from '../../base/quotedList';
import { ConnectedApp, isConnectable } from '../../inventory/appConnections';
import { DeployedObject } from '../../repository/types';
import { getAt } from '../../yaml/pointer';
import { ClusterDraft } from '../ClusterDraft';
import { App } from '../findApp';
import { Container, containersOf, podTemplateOf } from './containers';

/** A container of a Component, which may get the variables. */
export interface Candidate extends Container {
  /** `Kind/name/container`. */
  id: string;
  of: DeployedObject;
}

export const candidatesOf = ({ objects }: App): Candidate[] =>
  objects
    .filter(({ ref }) => isConnectable(ref))
    .flatMap(of =>
      containersOf(of.object).map(container => ({
        ...container,
        id: `${of.ref.kind}/${of.ref.name}/${container.name}`,
        of,
      })),
    );

/** A sidecar has no need of the password, so only one container of each pod gets it. */
function mainContainer(
  draft: ClusterDraft,
  { hint }: App,
  all: Candidate[],
  field: string,
): Candidate[] {
  const own = all.filter(({ list }) => list.endsWith('/containers'));
  if (own.length < 2) {
    return own;
  }
  const { object, ref } = own[0].of;
  const stated = getAt(
    object,
    `${podTemplateOf(object)}/metadata/annotations/kubectl.kubernetes.io~1default-container`,
  );
  const [main] = [stated, ref.name, hint.name, hint.kubernetesId].flatMap(
    name => own.filter(container => container.name === name),
  );
  if (!main) {
    draft.report(
      warning(
        'app-connected',
        `The ${ref.kind} \`${ref.name}\` has the containers ${quotedList(own.map(({ name }) => name))}, and only the first gets the variables.`,
        'If the app is another, choose its container.',
        { field },
      ),
    );
  }
  return [main ?? own[0]];
}

const imageOf = ({ of, pointer }: Candidate): string =>
  String(getAt(of.object, `${pointer}/image`)).replace(/[:@][^/]*$/, '');

/** Leaves out the app's cache or old database, which often has its label but must not restart or get the password. */
function withoutStores(
  draft: ClusterDraft,
  { hint }: App,
  mains: Candidate[],
  field: string,
): Candidate[] {
  const images = mains
    .filter(
      ({ of: { ref } }) =>
        ref.kind === 'Deployment' ||
        [hint.name, hint.kubernetesId].includes(ref.name),
    )
    .map(imageOf);
  const [stores, apps] = partition(
    mains,
    one =>
      one.of.ref.kind === 'StatefulSet' &&
      images.length > 0 &&
      !images.includes(imageOf(one)),
  );
  draft.report(
    ...stores.map(({ of }) =>
      warning(
        'app-connected',
        `The StatefulSet \`${of.ref.name}\` runs another image than \`${hint.name}\`, so it gets no variables.`,
        'If it needs them, choose its container too.',
        { field },
      ),
    ),
  );
  return apps;
}

/** The containers to connect: those asked for, else those that are connected, else each pod's main one. */
export function chooseContainers(
  draft: ClusterDraft,
  app: App,
  all: Candidate[],
  {
    asked,
    connected,
    field,
  }: { asked?: string[]; connected: ConnectedApp[]; field: string },
): Candidate[] {
  const isNamed = ({ id, name }: Candidate, text: string) =>
    text === id || text === name;
  const unknown = asked?.find(text => !all.some(one => isNamed(one, text)));
  if (unknown && all.length > 0) {
    throw new Refusal(
      error(
        'request-invalid',
        `\`${app.hint.name}\` has no container \`${unknown}\`.`,
        `Choose among ${quotedList(all.map(({ id }) => id))}.`,
        { field },
      ),
    );
  }
  const chosen = all.filter(one =>
    asked
      ? asked.some(text => isNamed(one, text))
      : connected.some(
          ({ deployed, connection }) =>
            deployed === one.of && Object.hasOwn(connection.added, one.name),
        ),
  );
  if (chosen.length > 0) {
    return chosen;
  }
  const mains = app.objects.flatMap(deployed =>
    mainContainer(
      draft,
      app,
      all.filter(({ of }) => of === deployed),
      field,
    ),
  );
  return withoutStores(draft, app, mains, field);
}
