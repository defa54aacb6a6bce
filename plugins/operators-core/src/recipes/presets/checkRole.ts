import { Finding } from '@operator-onboarding/backstage-plugin-operators-common';
import { error } from '../../base/findings';
import { ClusterSettings } from '../../base/settings';
import { FieldRole } from './types';
import { Entry, isOverSize } from './fields';

/** Bucket names that charts and guides ship as examples. */
const PLACEHOLDER =
  /^((my|your|some|example|sample)[-_]?(s3[-_]?)?(backups?[-_]?)?)?bucket([-_]?(name|url))?$|^(example|todo|x{3,})$|change[-_]?me|replace[-_]?me|placeholder/i;

type Check = (
  value: string,
  entry: Entry,
  cluster: ClusterSettings,
) => Finding[];

const CHECKS: Record<FieldRole, Check> = {
  'storage-class': (value, entry, { name, limits }) =>
    !limits?.storageClasses || limits.storageClasses.includes(value)
      ? []
      : overLimit(entry, name, `Use ${limits.storageClasses.join(' or ')}.`),

  'storage-size': (value, entry, { name, limits }) =>
    isOverSize(value, limits?.maxStorage)
      ? overLimit(entry, name, `Ask for ${limits?.maxStorage} or less.`)
      : [],

  'backup-destination': (value, entry, { name, limits }) => {
    const [bucket] = value.replace(/^\w+:\/\//, '').split('/');
    if (PLACEHOLDER.test(bucket)) {
      return [
        error(
          'backup-placeholder',
          `${entry.label} \`${value}\` is a placeholder, so no backup would be kept.`,
          'Name a bucket that you own.',
          { field: entry.path },
        ),
      ];
    }
    const allowed = limits?.backupDestinations;
    return !allowed || allowed.some(prefix => isWithin(value, prefix))
      ? []
      : overLimit(entry, name, `Use a place within ${allowed.join(' or ')}.`);
  },
};

/** Holds a value to the limits that its cluster sets for its role. */
export function checkRole(entry: Entry, cluster: ClusterSettings): Finding[] {
  const { field, value } = entry;
  return field.role && value !== undefined
    ? CHECKS[field.role](String(value), entry, cluster)
    : [];
}

/** `s3://acme` must not admit `s3://acme-other`, which anyone could own. */
function isWithin(destination: string, prefix: string): boolean {
  const boundary = /[a-z0-9]$/i.test(prefix) ? '/' : '';
  return (
    `${destination}/`.startsWith(prefix + boundary) &&
    !destination.split('/').includes('..')
  );
}

function overLimit(entry: Entry, cluster: string, remedy: string): Finding[] {
  return [
    error(
      'value-over-limit',
      `${entry.label} is \`${entry.value}\`, which cluster \`${cluster}\` does not allow.`,
      remedy,
      { field: entry.path },
    ),
  ];
}
