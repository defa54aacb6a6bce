import { stringifyObjectRef } from '@operator-onboarding/backstage-plugin-operators-common';
import { uniq } from 'lodash';
import { warning } from '../../base/findings';
import { quotedList } from '../../base/quotedList';
import { ConnectedApp, connectedApps } from '../../inventory/appConnections';
import { Workload } from '../../inventory/types';
import { ClusterDraft } from '../ClusterDraft';
import { refusalOf } from '../edit/attempts';
import { titleOfWorkload } from '../workloads';
import { setAdmitted } from './admit';
import { detach } from './detach';
import { AppEdit } from './editApp';

/** Takes a workload's variables from the apps that have them. What cannot be taken is reported. */
export function disconnectApps(
  draft: ClusterDraft,
  workload: Workload,
  clusters: string[],
  apps?: ConnectedApp[],
): void {
  const connected = () =>
    connectedApps(draft.cluster, stringifyObjectRef(workload.ref));
  const title = titleOfWorkload(workload);
  for (const { deployed, connection } of apps ?? connected()) {
    const { ref, unit, declaredAt } = deployed;
    const app = `${ref.kind} \`${ref.name}\``;
    const names = quotedList(uniq(Object.values(connection.added).flat()));
    const refusal = refusalOf(draft, () =>
      detach(new AppEdit(draft, deployed, clusters), connection),
    );
    if (refusal) {
      draft.report(
        warning(
          'app-not-edited',
          `The ${app} stays connected to the ${title}. ${refusal.message}`,
          `Remove the annotation \`${connection.key}\` by hand, and whichever of ${names} it no longer needs. A pod cannot start while it refers to a Secret that is gone.`,
          { path: declaredAt.path },
        ),
      );
      continue;
    }
    draft.say(`Disconnects the ${app} from the ${title}`);
    draft.step(unit.ref, `Disconnect the ${app}`);
    draft.report(
      warning(
        'app-connected',
        `The ${app} loses ${names || 'its connection'}, and its pods are replaced.`,
        `Before you merge, make sure that it runs without the ${title}.`,
      ),
    );
    const { namespace } = ref;
    if (
      connection.admitted &&
      !connected().some(other => other.deployed.ref.namespace === namespace)
    ) {
      setAdmitted(draft, workload, { namespace, admit: false }, clusters);
    }
  }
}
