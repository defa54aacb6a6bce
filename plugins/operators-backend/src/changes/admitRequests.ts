import {
  Finding,
  OperatorsRequest,
} from '@operator-onboarding/backstage-plugin-operators-common';
import {
  parseRequests,
  Privilege,
  Subject,
} from '@operator-onboarding/backstage-plugin-operators-core';
import { Planner } from '@operator-onboarding/backstage-plugin-operators-io';
import { CallOptions } from '@operator-onboarding/backstage-plugin-operators-node';
import { uniq } from 'lodash';
import { Access } from '../permissions/Access';
import { ownerOf } from '../permissions/ownerOf';
import { ServiceContext } from '../ServiceContext';
import { ownersOfApp, ownersOfApps } from './appOwners';
import { authorizeRequests, authorizeSubjects } from './authorize';
import { authorizePrivileges } from './authorizePrivileges';

/** What a plan and a Pulumi module have in common. */
interface Planned {
  subjects: Subject[];
  privileges: Privilege[];
  findings: Finding[];
}

/** Requests that are well formed, and that their sender might be allowed. */
export interface Admitted {
  requests: OperatorsRequest[];
  clusters: string[];
  access: Access;
  /** How old a cluster's answer may be. */
  maxAgeMs: number;
  authorize(subjects: Subject[]): void;
  /** Runs a planner with the facts that it asks for, and authorises its result. */
  run<T extends Planned>(planner: Planner<T>['run']): Promise<T>;
}

/** Parses and authorises requests. This function, `authorize` and `run` may throw a Refusal. */
export async function admitRequests(
  { auth, catalog, facts, permissions, settings }: ServiceContext,
  input: unknown,
  options: CallOptions & { maxAgeMs: number; access?: Access },
): Promise<Admitted> {
  const { credentials, maxAgeMs } = options;
  const { defaultOwner } = settings;
  const requests = parseRequests(input);
  const access = options.access ?? (await Access.of(permissions, credentials));
  authorizeRequests(access, requests);

  const authorize = (subjects: Subject[]) => {
    const owned = subjects.map(subject => ({
      ...subject,
      owner: ownerOf(subject, defaultOwner),
    }));
    authorizeSubjects(access, owned, requests);
  };
  const clusters = uniq(requests.flatMap(request => request.clusters));
  return {
    requests,
    clusters,
    access,
    maxAgeMs,
    authorize,
    async run(run) {
      const topic = `plan ${clusters}`;
      const result = await facts.run({ topic, maxAgeMs, run });
      authorize(result.subjects);
      // A Component that is hidden from the caller still claims its app.
      const own = await auth.getOwnServiceCredentials();
      const warnings = await authorizePrivileges(
        {
          access,
          defaultOwner,
          ownersOfApps: (apps, namespace) =>
            ownersOfApps(catalog, { apps, namespace }, own),
          ownersOfApp: app => ownersOfApp(catalog, app, own),
        },
        result.privileges,
      );
      return { ...result, findings: [...result.findings, ...warnings] };
    },
  };
}
