import { stringifyObjectRef } from '@operator-onboarding/backstage-plugin-operators-common';
import { isEqual } from 'lodash';
import { error, Refusal, warning } from '../../base/findings';
import { KINDS } from '../../base/kinds';
import { quotedList } from '../../base/quotedList';
import { AppConnection, connectionsOn } from '../../inventory/appConnections';
import { Workload } from '../../inventory/types';
import { OfferedVariable } from '../../recipes/Endpoint';
import { ClusterDraft } from '../ClusterDraft';
import { secretsIn } from '../providedSecret';
import { Candidate } from './chooseContainers';
import { EnvVar } from './containers';

type Naming = Pick<AppConnection, 'names' | 'prefix'>;

/** An offered variable, as a container is to have it. */
export interface NamedVariable extends OfferedVariable {
  entry: EnvVar;
  /** The ids of the variables that its value is made of. */
  needs: string[];
}

const REFERENCE = /\$\((\w+)\)/g;

export const nameOf = (id: string, { names, prefix = '' }: Naming) =>
  names[id] ?? prefix + id;

/** The variables under their new names. One whose value uses a variable that was left out is left out too. */
function named(offered: OfferedVariable[], naming: Naming): NamedVariable[] {
  const isOffered = (id: string) => offered.some(other => other.id === id);
  return offered.flatMap(variable => {
    const { id, value = '', secret } = variable;
    const name = nameOf(id, naming);
    const needs = [...value.matchAll(REFERENCE)]
      .map(([, other]) => other)
      .filter(isOffered);
    if (!name || needs.some(other => !nameOf(other, naming))) {
      return [];
    }
    const entry: EnvVar = secret
      ? {
          name,
          valueFrom: { secretKeyRef: { name: secret.name, key: secret.key } },
        }
      : {
          name,
          value: value.replace(REFERENCE, (all, other) =>
            isOffered(other) ? `$(${nameOf(other, naming)})` : all,
          ),
        };
    return { ...variable, entry, needs };
  });
}

/** The variables that a container has from elsewhere than one workload's connection. */
export function otherEnvOf(
  { of, name, env }: Candidate,
  workload: string,
): EnvVar[] {
  const own = connectionsOn(of.object).find(each => each.workload === workload);
  return env.filter(variable => !own?.added[name]?.includes(variable.name));
}

/** What `envFrom` brings, as far as Git shows. A variable of ours would hide it. */
function inheritedBy({ cluster }: ClusterDraft, { of, envFrom }: Candidate) {
  const { namespace } = of.ref;
  const keysOfMap = (name: string) =>
    Object.keys({
      ...cluster.find({ ...KINDS.configMap, namespace, name })?.object.data,
    });
  const keysOfSecret = (name?: string) =>
    secretsIn(cluster, namespace).flatMap(secret =>
      secret.name === name ? secret.keys : [],
    );
  return envFrom.flatMap(({ configMapRef, secretRef, prefix = '' }) =>
    (configMapRef
      ? keysOfMap(configMapRef.name)
      : keysOfSecret(secretRef?.name)
    ).map(key => prefix + key),
  );
}

/** Whether a container uses a variable's name already. It may, if its authors gave it the same value. */
function isTaken(
  draft: ClusterDraft,
  container: Candidate,
  workload: string,
  entry: EnvVar,
): boolean {
  const present = otherEnvOf(container, workload).find(
    ({ name }) => name === entry.name,
  );
  return present
    ? !isEqual(present, entry) ||
        connectionsOn(container.of.object).some(({ added }) =>
          added[container.name]?.includes(entry.name),
        )
    : inheritedBy(draft, container).includes(entry.name);
}

/**
 * Gives each variable a name that its containers do not use. Where a default
 * name is taken, all of them get the workload's name in front.
 */
export function nameVariables(
  draft: ClusterDraft,
  { ref }: Workload,
  offered: OfferedVariable[],
  {
    containers,
    field,
    ...asked
  }: Naming & { containers: Candidate[]; field: string },
): { prefix?: string; variables: NamedVariable[]; refusal?: Refusal } {
  const holderOf = ({ entry }: NamedVariable) =>
    containers.find(each =>
      isTaken(draft, each, stringifyObjectRef(ref), entry),
    );
  const taken = named(offered, asked).filter(
    variable => !asked.names[variable.id] && holderOf(variable),
  );
  let { prefix } = asked;
  if (taken.length > 0 && !prefix) {
    prefix = `${ref.name}_`.toUpperCase().replace(/\W|^(?=\d)/g, '_');
    draft.report(
      warning(
        'variable-in-use',
        `The ${holderOf(taken[0])!.of.ref.kind} \`${holderOf(taken[0])!.of.ref.name}\` already has ${quotedList(taken.map(({ id }) => id))}, so the new variables start with \`${prefix}\`.`,
        'Have the app read those, or choose other names.',
        { field },
      ),
    );
  }
  const variables = named(offered, { ...asked, prefix });
  const problems = variables.flatMap((variable, index) => {
    const { name } = variable.entry;
    const holder = holderOf(variable);
    const twin = variables.find(
      (other, at) => at !== index && other.entry.name === name,
    );
    const reason = holder
      ? `The container \`${holder.name}\` of the ${holder.of.ref.kind} \`${holder.of.ref.name}\` already has a variable \`${name}\`.`
      : twin &&
        `\`${name}\` would name both ${variable.title} and ${twin.title}.`;
    return reason
      ? error(
          'variable-in-use',
          reason,
          'Choose another name, or leave this variable out.',
          { field: `${field}.${variable.id}` },
        )
      : [];
  });
  const refusal = problems.length > 0 ? new Refusal(...problems) : undefined;
  return { prefix, variables, refusal };
}
