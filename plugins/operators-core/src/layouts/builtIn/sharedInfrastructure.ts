import { KINDS } from '../../base/kinds';
import { sameKind } from '../../base/objects';
import { joinPath, parentOf } from '../../repository/paths';
import { belongsToApp, OPERATOR_LAYERS } from '../folderNames';
import { Layout } from '../types';
import { isOrWaitsFor, localUnits } from '../units';
import { clusterFolders, servesOperators } from './folderPerUnit';

/** One Kustomization applies the HelmReleases of all operators. */
export const sharedInfrastructure: Layout = {
  name: 'shared-infrastructure',
  engine: 'flux',
  detect(cluster, repository, named) {
    const releases = cluster.objects.filter(({ ref }) =>
      sameKind(ref, KINDS.helmRelease),
    );
    const host = OPERATOR_LAYERS.flatMap(layer =>
      localUnits(cluster).filter(unit => layer.test(unit.ref.name)),
    ).find(unit => {
      const count = releases.filter(release => release.unit === unit).length;
      return named
        ? count > 0
        : count > 1 && !belongsToApp(cluster, unit.directory);
    });
    if (!host) {
      return undefined;
    }
    const { directory } = host;
    const flat = releases.some(
      ({ declaredAt }) => parentOf(declaredAt.path) === directory,
    );
    const elsewhere = clusterFolders.detect(cluster, repository, named);

    return (stage, name, options) => {
      const own = elsewhere?.(stage, name, options) ?? [];
      if (stage.role === 'namespaces' && servesOperators(stage, options)) {
        const folder = joinPath(directory, name);
        const indexes = { [folder]: {} };
        return [{ name, directory: folder, shared: true, indexes }, ...own];
      }
      // A chart joins only if the shared unit already waits for all that it needs, so that no other operator is held up.
      const joins =
        stage.content.type === 'chart' &&
        options.after
          .filter(ref => sameKind(ref, KINDS.kustomization))
          .every(ref => isOrWaitsFor(cluster, host, ref));
      const joined = flat
        ? { name, directory, shared: true }
        : { name, directory: joinPath(directory, name) };
      return joins ? [joined, ...own] : own;
    };
  },
};
