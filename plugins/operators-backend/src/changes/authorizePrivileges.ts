import { Finding } from '@operator-onboarding/backstage-plugin-operators-common';
import {
  AppIdentity,
  Claimants,
  error,
  Privilege,
  quotedList,
  Refusal,
  warning,
} from '@operator-onboarding/backstage-plugin-operators-core';
import { compact, memoize, uniqBy } from 'lodash';
import { Access, PERMISSIONS } from '../permissions/Access';
import { ownerOf } from '../permissions/ownerOf';

export interface Authority {
  access: Pick<Access, 'allows'>;
  defaultOwner?: string;
  /** For each of these apps that the catalog knows, the owners of the Components that claim it. */
  ownersOfApps(
    apps: string[],
    namespace?: string,
  ): Promise<(string | undefined)[][]>;
  /** The owner of each Component that claims one Deployment or the like. */
  ownersOfApp(app: AppIdentity): Promise<(string | undefined)[]>;
}

/** Whether the caller may manage workloads for someone to whom the namespace or the app belongs. */
async function isClaimant(
  { access, defaultOwner, ownersOfApps, ownersOfApp }: Authority,
  { cluster, namespace }: Privilege,
  { owners, apps, unowned, app }: Claimants,
): Promise<boolean> {
  const allows = (owner?: string) =>
    access.allows('workload', {
      cluster,
      namespace,
      owner: ownerOf({ owner }, defaultOwner),
    });
  if (owners.some(allows) || (unowned && allows())) {
    return true;
  }
  const ofApps = [
    ...(apps.length > 0 ? await ownersOfApps(apps, namespace) : []),
    app ? await ownersOfApp(app) : [],
  ].filter(claims => claims.length > 0);
  // Anyone can register a Component, so an app that two teams claim is neither's.
  return owners.length + ofApps.length === 0
    ? allows()
    : ofApps.some(claims => claims.every(allows));
}

function findingOf({
  cluster,
  object,
  reason,
  claimants,
  onlyWarns,
}: Privilege): Finding {
  if (onlyWarns) {
    return warning(
      'namespace-unproven',
      `${reason}.`,
      "Before you merge, check that it is not another team's.",
      { cluster, field: 'namespace' },
    );
  }
  const needs = `\`${object}\` on \`${cluster}\` needs the permission \`${PERMISSIONS.operator.name}\``;
  if (!claimants) {
    return error(
      'not-allowed',
      `${needs}: ${reason}.`,
      'Do without that, or ask your platform team to make this change.',
      { cluster, object },
    );
  }
  if (claimants.app && claimants.owners.length + claimants.apps.length === 0) {
    return error(
      'not-allowed',
      `${needs}, or \`${PERMISSIONS.workload.name}\` for the owner of every Component that claims it: ${reason}, and the catalog does not show that it is yours alone.`,
      'Ask its owner to connect or disconnect it. If it is yours, have it annotated with `operator-onboarding.io/owner`.',
      { cluster, object, field: 'component' },
    );
  }
  const whose =
    claimants.owners.length > 0
      ? `it belongs to ${quotedList(claimants.owners)}`
      : 'nothing shows that it is yours';
  return error(
    'not-allowed',
    `${needs}, or \`${PERMISSIONS.workload.name}\` for another owner: ${reason}, and ${whose}.`,
    'Choose a new namespace or one of your own. If this is yours, have it annotated with `operator-onboarding.io/owner`.',
    { cluster, object, field: 'namespace' },
  );
}

/** Refuses a plan whose objects need more than the caller has. Returns what a reviewer must check. */
export async function authorizePrivileges(
  authority: Authority,
  privileges: Privilege[],
): Promise<Finding[]> {
  const { access, defaultOwner } = authority;
  const once = {
    ...authority,
    ownersOfApp: memoize(authority.ownersOfApp, JSON.stringify),
    ownersOfApps: memoize(authority.ownersOfApps, (...args) =>
      JSON.stringify(args),
    ),
  };
  const unmet = await Promise.all(
    privileges.map(async privilege => {
      const { cluster, claimants } = privilege;
      const isMet =
        access.allows('operator', { cluster, owner: defaultOwner }) ||
        (claimants && (await isClaimant(once, privilege, claimants)));
      return !isMet && privilege;
    }),
  );
  const findings = uniqBy(compact(unmet), ({ cluster, reason }) =>
    JSON.stringify([cluster, reason]),
  ).map(findingOf);
  const errors = findings.filter(({ severity }) => severity === 'error');
  if (errors.length > 0) {
    throw new Refusal(...errors);
  }
  return findings;
}
