export const OPERATOR_CHANGE_CODES = [
  // A workload does not fit the operator's new version.
  'workload-incompatible',
  // The CRDs hold objects in an API version that the new version drops.
  'upgrade-step-needed',
  // Some of an upgrade's checks could not be made.
  'upgrade-unchecked',
  // The backend proposed the upgrade, as the config asks.
  'upgrade-proposed',
  // The method cannot make that change of version.
  'upgrade-unsupported',
  // The operator goes, or may go, to an older version.
  'rollback',
  // A later chart runs with the values of an earlier tag of the base repository.
  'chart-ahead-of-base',
  // One cluster gets a patch or a copy, so that those which share its base stay.
  'cluster-patched',
  // What an uninstall leaves in the cluster.
  'left-in-cluster',
  // The change also corrects what an earlier release wrote, or could not.
  'mended',
] as const;
