import { Entity, stringifyEntityRef } from '@backstage/catalog-model';
import { JsonObject } from '@backstage/types';
import {
  ANNOTATIONS,
  EntityHealth,
  ObjectRef,
  stringifyObjectRef,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { partition } from 'lodash';
import { healthMessages } from './messages';

/** A template to start, and what to fill its form with. */
interface NextStep {
  label: keyof typeof healthMessages.actions;
  template: string;
  request: JsonObject;
}

const KAFKA = 'Kafka.kafka.strimzi.io/';

function workloadSteps(workload: string, clusters?: string[]): NextStep[] {
  const children: NextStep[] = [
    {
      label: 'addTopic',
      template: 'kafka-topic',
      request: { parent: workload, clusters },
    },
    {
      label: 'addUser',
      template: 'kafka-user',
      request: { parent: workload, clusters },
    },
  ];
  return [
    ...(workload.startsWith(KAFKA) ? children : []),
    {
      label: 'change',
      template: 'change-workload',
      request: { workload, clusters },
    },
    { label: 'remove', template: 'remove-workload', request: { workload } },
  ];
}

function connectStep(workload: string, clusters?: string[]): NextStep {
  const request = { workload, clusters };
  return { label: 'connectApp', template: 'connect-workload', request };
}

/** The copy starts beside its source, with the same owner. */
function restoreSteps(
  { metadata, spec }: Entity,
  { name, namespace }: ObjectRef,
  clusters?: string[],
): NextStep[] {
  const preset = metadata.annotations?.[ANNOTATIONS.preset];
  if (!preset || spec?.type !== 'database') return [];
  const request = {
    preset,
    clusters: clusters?.slice(0, 1),
    namespace,
    name: `${name}-restored`,
    owner: spec.owner,
    values: { restore: 'database', restoreFrom: name },
  };
  return [{ label: 'restore', template: 'restore-database', request }];
}

function operatorSteps(operator: string, clusters?: string[]): NextStep[] {
  return [
    {
      label: 'upgrade',
      template: 'upgrade-operator',
      request: { operator, clusters },
    },
    {
      label: 'uninstall',
      template: 'uninstall-operator',
      request: { operator },
    },
  ];
}

/** `from` is filled in only if just one cluster runs the subject, or has its newest version. */
function promoteStep(
  subject: JsonObject,
  { installs }: EntityHealth,
  clusters: string[] = [],
): NextStep {
  const sources =
    installs?.filter(({ behind }) => !behind).map(({ cluster }) => cluster) ??
    clusters;
  const from = sources.length === 1 ? sources[0] : undefined;
  return {
    label: 'promote',
    template: 'promote',
    request: { ...subject, from },
  };
}

function componentSteps(component: string): NextStep[] {
  return [
    {
      label: 'addDatabase',
      template: 'postgresql-database',
      request: { component },
    },
    { label: 'addWorkload', template: 'workload', request: { component } },
    { label: 'connect', template: 'connect-workload', request: { component } },
  ];
}

/** What can be done from an entity's page. A form starts on every cluster that gets it from Git, unless it removes something. */
export function nextSteps(entity: Entity, health: EntityHealth): NextStep[] {
  const entityRef = stringifyEntityRef(entity);
  if (entityRef.startsWith('component:')) return componentSteps(entityRef);
  const [outside, inGit] = partition(
    health.chains.filter(chain => chain.subject.entityRef === entityRef),
    chain => chain.subject.outsideGit,
  );
  if (inGit.length === 0) return [];
  const [{ subject }] = inGit;
  const clusters = entity.metadata.annotations?.[ANNOTATIONS.clusters]
    ?.split(',')
    .filter(name => outside.every(({ cluster }) => cluster !== name));
  if (!subject.ref) {
    const operator = subject.name;
    return [
      ...operatorSteps(operator, clusters),
      ...(clusters?.length === 1
        ? []
        : [promoteStep({ operator }, health, clusters)]),
    ];
  }
  const workload = stringifyObjectRef(subject.ref);
  return [
    ...(subject.connectable ? [connectStep(workload, clusters)] : []),
    ...workloadSteps(workload, clusters),
    promoteStep({ workload }, health, clusters),
    ...restoreSteps(entity, subject.ref, clusters),
  ];
}
