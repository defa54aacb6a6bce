import { JsonValue } from '@backstage/types';
import { error, note, Refusal } from '../../base/findings';
import { compareVersions } from '../../recipes/compareVersions';
import { mergePatch } from '../../yaml/mergePatch';
import { Upgrade, Upgrader } from '../Upgrade';
import { versionIn } from '../versions';
import { csvOf, explainApproval } from './install';
import { olmPackage } from './olmPackage';

/** The `olm` settings that an installed Subscription can change. */
export const CHANGEABLE = [
  'channel',
  'approval',
  'config',
  'startingCSV',
  'catalog',
  'catalogNamespace',
];

/** Refuses each `olm` setting that is not `changeable`. */
export function refuseFixed({ settings }: Upgrade, changeable: string[]): void {
  const fixed = Object.keys(settings.olm ?? {}).find(
    key => !changeable.includes(key),
  );
  if (fixed) {
    throw new Refusal(
      error(
        'setting-unsupported',
        `\`olm.${fixed}\` cannot change once the operator is installed.`,
        'Uninstall it, which keeps its CRDs, and install it again.',
        { field: `olm.${fixed}` },
      ),
    );
  }
}

export const isDowngrade = (to?: string, from?: string): boolean =>
  Boolean(to && from && compareVersions(to, from) < 0);

/** Whether two channels differ only in their numbers, as `stable-1.4` and `stable-1.5`, and go back. */
function isEarlierChannel(to: string, from = ''): boolean {
  const stem = (channel: string) => channel.replace(/\d+(\.(\d+|x))*/, '');
  return stem(to) === stem(from) && /\d/.test(to) && isDowngrade(to, from);
}

/** A Subscription follows its channel, so the channel is what moves it. */
export const upgradeSubscription: Upgrader = upgrade => {
  const { draft, operator, settings, from } = upgrade;
  refuseFixed(upgrade, CHANGEABLE);
  const ref = operator.installer!;
  const { spec } = draft.cluster.find(ref)!.object;
  const olm = {
    package: spec.name,
    catalog: spec.source,
    catalogNamespace: spec.sourceNamespace,
    channel: spec.channel,
    ...settings.olm,
  };
  const known = olmPackage({
    ...operator,
    options: { olm },
    cluster: draft.cluster,
    facts: draft.facts,
  });
  const startingCSV =
    olm.startingCSV ??
    (settings.version &&
      csvOf(settings.version, known, operator.recipe?.methods.olm?.csv));
  const version =
    versionIn(startingCSV) ??
    (olm.channel === spec.channel
      ? undefined
      : (known.entries?.[0]?.version ?? `the channel ${olm.channel}`));
  if (
    isDowngrade(versionIn(version), from) ||
    isEarlierChannel(String(olm.channel), spec.channel)
  ) {
    throw new Refusal(
      error(
        'upgrade-unsupported',
        `This is a rollback, from ${from ?? `the channel ${spec.channel}`} to ${version}, and OLM never moves an operator back.`,
        `Uninstall it, which keeps its CRDs, delete its ClusterServiceVersion, and install ${version} with manual approval.`,
        { field: 'version' },
      ),
    );
  }
  const config =
    (olm.config ?? settings.resources) &&
    mergePatch(spec.config, {
      ...olm.config,
      ...(settings.resources && { resources: settings.resources }),
    });
  const fields = {
    channel: olm.channel,
    source: olm.catalog,
    sourceNamespace: olm.catalogNamespace,
    installPlanApproval: olm.approval,
    startingCSV,
    config,
  };
  for (const [field, value] of Object.entries(fields)) {
    if (value !== undefined) {
      draft.setField(ref, `/spec/${field}`, value as JsonValue);
    }
  }
  if (startingCSV && startingCSV !== spec.startingCSV) {
    draft.report(
      note(
        'upgrade-unsupported',
        `OLM walks the channel \`${olm.channel}\` by itself, and reads \`startingCSV\` only on a first install.`,
        `To stop at ${version}, use manual approval and approve the plans up to it.`,
        { field: 'version' },
      ),
    );
  }
  draft.report(
    ...explainApproval(
      draft,
      operator.namespace,
      draft.cluster.find(ref)!.object,
    ),
  );
  return version;
};
