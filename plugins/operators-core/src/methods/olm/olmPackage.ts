import { error, Refusal } from '../../base/findings';
import { KINDS } from '../../base/kinds';
import { quotedList } from '../../base/quotedList';
import { ClusterSettings } from '../../base/settings';
import { InstallMode } from '../../recipes/RecipeMethods';
import { isOpenShift } from '../../repository/openShift';
import { ClusterView, Install, Installation } from '../types';

const STOCK = {
  catalog: 'operatorhubio-catalog',
  catalogNamespace: 'olm',
  namespace: 'operators',
  group: 'global-operators',
};

const OPENSHIFT = {
  catalog: 'community-operators',
  catalogNamespace: 'openshift-marketplace',
  namespace: 'openshift-operators',
  group: 'global-operators',
};

/** The catalog, and the namespace with an all-namespaces group, that OLM comes with. */
export function olmDefaults(
  settings: Pick<ClusterSettings, 'openshift'>,
): typeof STOCK {
  return settings.openshift ? OPENSHIFT : STOCK;
}

export const olmDefaultsOn = (view: ClusterView) =>
  olmDefaults({ openshift: isOpenShift(view) });

/** How the options of either version of OLM name a package. */
export const packageOptions: Pick<Installation, 'sourceIn' | 'originIn'> = {
  sourceIn: ({ olm }) => olm?.package !== undefined,
  originIn: ({ olm }) =>
    olm?.package ? { type: 'package', name: olm.package } : undefined,
};

export interface OlmPackage {
  name: string;
  catalog: string;
  catalogNamespace: string;
  channel?: string;
  /** Absent where neither the catalog nor a recipe tells. */
  installModes?: InstallMode[];
  /** The channel's releases, newest first, where the catalog tells. */
  entries?: { name: string; version?: string }[];
}

interface PackageChannel {
  name: string;
  entries?: OlmPackage['entries'];
  currentCSVDesc?: {
    installModes?: { type: InstallMode; supported: boolean }[];
  };
}

/** What is known of a package. The cluster's catalog is believed over a recipe. */
export function olmPackage({
  name: operator,
  recipe,
  options,
  cluster,
  facts,
}: Pick<
  Install,
  'name' | 'recipe' | 'options' | 'cluster' | 'facts'
>): OlmPackage {
  const defaults = olmDefaultsOn({ cluster, facts });
  const known = recipe?.methods.olm;
  const name = options.olm?.package ?? known?.package ?? operator;
  const catalog = options.olm?.catalog ?? defaults.catalog;
  const catalogNamespace =
    options.olm?.catalogNamespace ?? defaults.catalogNamespace;
  const asked = {
    name,
    catalog,
    catalogNamespace,
    channel: options.olm?.channel ?? known?.channel,
  };

  // Several catalogs can serve one name, so a GET by name could give another's.
  const served = facts.list(
    cluster.name,
    KINDS.packageManifest,
    catalogNamespace,
  );
  const inCatalog = served.proven
    ? served.value.filter(entry => entry.status?.catalogSource === catalog)
    : [];
  if (inCatalog.length === 0) {
    return { ...asked, installModes: known?.installModes };
  }
  const manifest = inCatalog.find(entry => entry.metadata.name === name);
  if (!manifest) {
    throw new Refusal(
      error(
        'olm-package-unknown',
        `The catalog \`${catalog}\` has no package \`${name}\`.`,
        'Check the name, or choose another catalog.',
        { field: 'olm.package' },
      ),
    );
  }
  const channels: PackageChannel[] = manifest.status.channels ?? [];
  const channel = channels.find(
    entry => entry.name === (asked.channel ?? manifest.status.defaultChannel),
  );
  if (!channel) {
    throw new Refusal(
      error(
        'olm-package-unknown',
        `The package \`${name}\` has no channel \`${asked.channel}\`.`,
        `Choose one of ${quotedList(channels.map(entry => entry.name))}.`,
        { field: 'olm.channel' },
      ),
    );
  }
  const modes = channel.currentCSVDesc?.installModes
    ?.filter(mode => mode.supported)
    .map(mode => mode.type);
  return {
    ...asked,
    channel: channel.name,
    installModes: modes ?? known?.installModes,
    entries: channel.entries,
  };
}
