import { Finding } from '@operator-onboarding/backstage-plugin-operators-common';
import { Cluster } from '../repository/types';
import { ClusterDiff, introduced } from './ClusterDiff';

const findingsOf = (cluster: Cluster) => cluster.findings;

/** A build that the change breaks is an error, although an old one is only a warning. */
export function checkBuilds(diff: ClusterDiff): Finding[] {
  return introduced(diff, findingsOf).map(finding =>
    finding.severity === 'warning'
      ? { ...finding, severity: 'error' }
      : finding,
  );
}
