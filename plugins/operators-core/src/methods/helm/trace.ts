import { KINDS } from '../../base/kinds';
import { sameKind, sameRef } from '../../base/objects';
import { fluxOwnerOf, inventoryOfUnit } from '../../status/ownership';
import { awaited, traceUnit } from '../../status/traceUnit';
import { Installer } from '../Installer';

export const helmReleaseInstaller: Installer = {
  kind: KINDS.helmRelease,

  trace({ control: observer, commit }, known, unit) {
    const applied = inventoryOfUnit(
      known.unit?.external && unit?.object,
    ).filter(entry => sameKind(entry, known.installer));
    // Git can only guess the name of a release in another repository, while the unit's inventory knows it.
    const ref = applied.length === 1 ? applied[0] : known.installer;
    const trace = traceUnit(
      { observer, commit },
      { ref, sourceRef: known.source },
    );
    const installer = awaited(trace.unit, unit, commit);
    return {
      installer,
      sources: trace.sources,
      install: [...trace.units.slice(0, -1), installer],
    };
  },

  hasInstalled({ ref }, deployment) {
    const owner = fluxOwnerOf(deployment);
    return owner !== undefined && sameRef(owner, ref);
  },
};
