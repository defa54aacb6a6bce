import { error, Refusal, warning } from '../../base/findings';
import { KINDS } from '../../base/kinds';
import { sameKind } from '../../base/objects';
import { shellCommand } from '../../base/shellCommand';
import { sourcePointer, sourcesOf } from '../../repository/argocd/applications';
import { mappingsIn } from '../../repository/fields';
import { requireManifest } from '../../repository/helm/buildChart';
import { joinPath } from '../../repository/paths';
import { Fields, getAt } from '../../yaml/pointer';
import { titleOf } from '../describeInstall';
import { ValuePlace } from '../InstalledOperator';
import { Upgrade } from '../Upgrade';
import { lockDigestOf } from './chartLock';

function unsupported({ operator }: Upgrade, why: string, remedy: string) {
  return new Refusal(
    error(
      'upgrade-unsupported',
      `The chart of ${titleOf(operator)} ${why}.`,
      remedy,
      { field: 'version', path: operator.declaredAt.path },
    ),
  );
}

/** Keeps the `v` of the current pin, since a registry may tag with one that the version lacks. */
const spelledAs = (current: unknown, chart: string) =>
  /^v\d/.test(String(current)) && !chart.startsWith('v') ? `v${chart}` : chart;

/** Helm by itself installs a chart's CRDs once, and never again. */
function upgradeCrdsFirst({ draft, operator }: Upgrade): void {
  const { installer, versionAt } = operator;
  const release = installer && draft.cluster.find(installer);
  if (release?.object.spec.upgrade?.crds === 'Skip') {
    draft.report(
      warning(
        'upgrade-unchecked',
        `The HelmRelease \`${release.ref.name}\` has \`upgrade.crds: Skip\`, so the CRDs in its chart's \`crds\` folder stay as they are.`,
        'Upgrade them first, wherever they come from.',
        { path: release.declaredAt.path },
      ),
    );
  } else if (installer) {
    draft.setField(installer, '/spec/upgrade/crds', 'CreateReplace');
  } else if (versionAt?.pointer.startsWith('/helmCharts/')) {
    const pointer = versionAt.pointer.replace(/version$/, 'includeCRDs');
    draft.setAtPlace({ ...versionAt, pointer }, true);
  }
}

/** Flux follows a digest whatever the tag says, and only the registry knows the new one. */
function dropDigest({ draft, operator: { source } }: Upgrade): void {
  const artifact = source && draft.cluster.find(source);
  if (artifact?.object.spec?.ref?.digest) {
    draft.setField(artifact.ref, '/spec/ref/digest', undefined);
    draft.report(
      warning(
        'source-unpinned',
        `The OCIRepository \`${artifact.ref.name}\` loses the digest of the old chart, and follows its tag.`,
        "Add the new chart's digest to the pull request.",
        { path: artifact.declaredAt.path },
      ),
    );
  }
}

/** Moves a dependency of a local chart, and its `Chart.lock`, without which Helm would not build it. */
function moveDependency(upgrade: Upgrade, at: ValuePlace, chart: string): void {
  const { draft, operator } = upgrade;
  const folder = operator.unit.chart!;
  const path = joinPath(folder, 'Chart.lock');
  const read = (file: string): Fields =>
    draft.repository.snapshot.yaml(file)?.documents[0] ?? {};
  const digest = () => lockDigestOf(read(at.path), read(path));
  const dependency = at.pointer.replace(/\/version$/, '');
  const { name } = getAt(read(at.path), dependency) as Fields;
  const { files, directories } = draft.repository.snapshot.list(
    joinPath(folder, 'charts'),
  );
  const isVendored = [...files, ...directories].some(entry =>
    entry.startsWith(joinPath(folder, 'charts', name)),
  );
  const isLocked = draft.repository.snapshot.has(path);
  if (isVendored || (isLocked && read(path).digest !== digest())) {
    throw unsupported(
      upgrade,
      `is a dependency of the local chart in ${at.path}, ${isVendored ? 'which holds a copy of it' : 'whose `Chart.lock` does not match it'}`,
      `Change its version there by hand, run \`${shellCommand(['helm', 'dependency', 'update', folder || '.'])}\`, and commit the result.`,
    );
  }
  draft.setAtPlace(at, chart);
  if (isLocked && mappingsIn(read(path).dependencies).length > 0) {
    draft.setAtPlace({ ...at, path }, chart);
    draft.setAtPlace({ path, document: 0, pointer: '/digest' }, digest());
  }
}

/** Sets the version of an install's chart, wherever Git pins it. */
export function moveChart(upgrade: Upgrade, chart: string): void {
  const { draft, operator } = upgrade;
  const { versionAt, source, unit } = operator;
  if (source && sameKind(source, KINDS.gitRepository)) {
    throw unsupported(
      upgrade,
      `comes from the GitRepository \`${source.name}\`, so Flux ignores its \`version\``,
      "Change that source's `ref` by hand.",
    );
  }
  const index = sourcesOf(unit.object ?? {}).findIndex(each => each.chart);
  if (!versionAt && unit.generator && index >= 0) {
    const pointer = `${sourcePointer(unit.object!, index)}/targetRevision`;
    const wanted = spelledAs(getAt(unit.object, pointer), chart);
    draft.setInGenerator(unit.ref, pointer, wanted);
    return;
  }
  if (!versionAt) {
    throw unsupported(
      upgrade,
      'gets its version from a source that is not in this repository',
      'Change it there, by hand.',
    );
  }
  requireManifest(versionAt, `the install of ${titleOf(operator)}`);
  const current = draft.valueAt(versionAt);
  const wanted = spelledAs(current, chart);
  if (wanted === current) {
    return;
  }
  if (versionAt.pointer.startsWith('/dependencies/')) {
    moveDependency(upgrade, versionAt, wanted);
    return;
  }
  draft.setAtPlace(versionAt, wanted);
  dropDigest(upgrade);
  upgradeCrdsFirst(upgrade);
}
