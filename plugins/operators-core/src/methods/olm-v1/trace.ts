import { KINDS } from '../../base/kinds';
import { refTo } from '../../status/ownership';
import { awaited } from '../../status/traceUnit';
import { Installer } from '../Installer';

const OWNER = 'olm.operatorframework.io/owner-name';

export const clusterExtensionInstaller: Installer = {
  kind: KINDS.clusterExtension,

  trace({ target, commit }, known, unit) {
    const installer = awaited(target.observe(known.installer), unit, commit);
    return { installer, sources: [], install: [installer] };
  },

  hasInstalled: ({ ref }, { metadata }) =>
    metadata.labels?.[OWNER] === ref.name,

  behind(_observer, { metadata }) {
    const name = metadata.labels?.[OWNER];
    return name ? refTo(KINDS.clusterExtension, undefined, name) : undefined;
  },
};
