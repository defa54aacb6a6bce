import {
  ConnectOptions,
  stringifyObjectRef,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { partition, uniq } from 'lodash';
import { error, Refusal } from '../../base/findings';
import { quotedList } from '../../base/quotedList';
import {
  AppConnection,
  ConnectedApp,
  connectedApps,
} from '../../inventory/appConnections';
import { Workload } from '../../inventory/types';
import { Endpoint, Offer } from '../../recipes/Endpoint';
import { ClusterDraft } from '../ClusterDraft';
import { App } from '../findApp';
import { secretsIn } from '../providedSecret';
import { titleOfWorkload } from '../workloads';
import { Candidate, candidatesOf, chooseContainers } from './chooseContainers';
import { NamedVariable, nameOf, nameVariables } from './nameVariables';

/** A request to connect one Component to one workload, on one cluster. */
export interface Connecting {
  workload: Workload;
  endpoint: Endpoint;
  app: App;
  options: ConnectOptions;
  /** What goes before an option's name in a finding's field. */
  under?: string;
  clusters: string[];
  /** This plan has already opened the workload's network policy for the app. */
  admitted?: boolean;
  /** Nobody asked for it: the workload has changed under the app. */
  follows?: boolean;
}

export interface ConnectionDesign extends Omit<Offer, 'variables'> {
  settings: Pick<AppConnection, 'user' | 'names' | 'prefix' | 'secretsCopied'>;
  /** The app's objects that are connected already. */
  connected: ConnectedApp[];
  containers: Candidate[];
  variables: NamedVariable[];
  /** Those that need a Secret which the app cannot read. */
  withheld: NamedVariable[];
}

/** A shared workload's users belong to different apps, so none is picked at random. */
function chooseUser(
  connecting: Connecting,
  earlier: string | undefined,
): string | undefined {
  const { workload, endpoint, app, options, under = '' } = connecting;
  const { users } = endpoint;
  const { name, kubernetesId } = app.hint;
  const own = [earlier, name, kubernetesId].find(
    each => each && users.includes(each),
  );
  if (connecting.follows) {
    return own;
  }
  const user = options.user
    ? users.find(each => each === options.user)
    : (own ?? (users.length === 1 ? users[0] : undefined));
  if (!user && (options.user || users.length > 0)) {
    const title = titleOfWorkload(workload);
    throw new Refusal(
      error(
        'request-invalid',
        options.user
          ? `The ${title} has no user \`${options.user}\` that an app can sign in as.`
          : `The ${title} has several users, and nothing says which is the app's.`,
        users.length > 0
          ? `Choose one of ${quotedList(users)} to connect as.`
          : 'Leave the user out.',
        { field: `${under}user` },
      ),
    );
  }
  return user;
}

function requireKnownVariables({ endpoint, options, under = '' }: Connecting) {
  const ids = Object.keys(endpoint.rule.env);
  const unknown = Object.keys(options.variables ?? {}).find(
    id => !ids.includes(id),
  );
  if (unknown) {
    throw new Refusal(
      error(
        'request-invalid',
        `The recipe has no variable \`${unknown}\` to rename.`,
        `Its variables are ${quotedList(ids)}.`,
        { field: `${under}variables` },
      ),
    );
  }
}

/** Works out which containers get which variables, and leaves the choices on the plan for a form. */
export function designConnection(
  draft: ClusterDraft,
  connecting: Connecting,
): ConnectionDesign {
  const { workload, endpoint, app, options, under = '' } = connecting;
  const connected = connectedApps(
    draft.cluster,
    stringifyObjectRef(workload.ref),
  ).filter(({ deployed }) => app.objects.includes(deployed));
  const earlier = connected.at(0)?.connection;
  const all = candidatesOf(app);
  const secretsCopied = options.secretsCopied ?? earlier?.secretsCopied;
  // A form needs the choices most when the request is refused, so they fill as we go.
  const choices = {
    users: endpoint.users,
    containers: all.map(({ id }) => ({ id, chosen: false })),
    variables: [],
    secretsElsewhere: [],
    secretsCopied: Boolean(secretsCopied),
  };
  draft.plan.connect ??= choices;

  requireKnownVariables(connecting);
  const containers = chooseContainers(draft, app, all, {
    asked: options.containers,
    connected,
    field: `${under}containers`,
  });
  choices.containers.forEach(choice => {
    choice.chosen = containers.some(({ id }) => id === choice.id);
  });
  const user = chooseUser(connecting, earlier?.user);
  const { variables: offered, ...offer } = endpoint.offer(user);
  const names = { ...earlier?.names, ...options.variables };
  const { prefix, variables, refusal } = nameVariables(
    draft,
    workload,
    offered,
    {
      names,
      prefix: earlier?.prefix,
      containers,
      field: `${under}variables`,
    },
  );

  const namespace = app.namespace ?? workload.ref.namespace;
  const readable = secretsIn(draft.cluster, namespace).map(({ name }) => name);
  const elsewhere = variables.filter(
    ({ secret }) =>
      secret &&
      secret.namespace !== namespace &&
      !readable.includes(secret.name),
  );
  Object.assign(choices, {
    user,
    variables: offered.map(({ id, title }) => ({
      id,
      title,
      name: nameOf(id, { names, prefix }) || undefined,
    })),
    secretsElsewhere: uniq(elsewhere.map(({ secret }) => secret!.name)),
  });
  if (refusal) {
    throw refusal;
  }
  const unreadable = secretsCopied ? [] : elsewhere.map(({ id }) => id);
  const [withheld, given] = partition(variables, ({ id, needs }) =>
    [id, ...needs].some(each => unreadable.includes(each)),
  );
  return {
    ...offer,
    settings: { user, names, prefix, secretsCopied },
    connected,
    containers,
    variables: given,
    withheld,
  };
}
