import { JsonObject } from '@backstage/types';
import { mapValues } from 'lodash';
import { Fields } from './presets/types';
import { Preset } from './types';

/** The fields that every restore has, whatever its recipe. */
export const RESTORE_FIELDS: Fields = {
  restore: {
    title: 'Restore from a backup',
    schema: {
      type: 'string',
      enum: ['none', 'database', 'archive'],
      enumHints: {
        none: 'Start empty.',
        database: 'Start with the data of another database in this namespace.',
        archive:
          'Start with the data of a database that is gone from Git or runs elsewhere.',
      },
      default: 'none',
    },
    defaultFrom:
      "has(values.restoreArchive) ? 'archive' : has(values.restoreFrom) || has(values.restoreTime) ? 'database' : 'none'",
    sets: [],
    guards: [],
  },
  restoreFrom: {
    title: 'Database to restore',
    description:
      'Its name. The version and size that you do not set are taken from it, and it is not changed.',
    onlyIf: { restore: ['database'] },
    required: true,
    schema: {
      type: 'string',
      pattern: '^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$',
      patternHint: 'the name of a database in the same namespace',
    },
    sets: [],
    guards: [],
  },
  restoreArchive: {
    title: 'Archive to restore',
    onlyIf: { restore: ['archive'] },
    required: true,
    schema: { type: 'string' },
    sets: [],
    guards: [],
  },
  restoreTime: {
    title: 'Point in time',
    description:
      'With none, everything in the archive is restored. It must lie between the oldest backup and the last transaction.',
    onlyIf: { restore: ['database', 'archive'] },
    schema: {
      type: 'string',
      pattern:
        '^\\d{4}-\\d\\d-\\d\\d[T ]([01]\\d|2[0-3]):[0-5]\\d:[0-5]\\d(\\.\\d{1,6})?(Z|[+-](0\\d|1[0-4]):[0-5]\\d)$',
      patternHint: 'a time with its zone, such as 2026-01-31T14:30:00Z',
    },
    sets: [],
    guards: [
      {
        on: 'always',
        severity: 'error',
        refuse: `[value.substring(0, 10).split('-').map(n, int(n))].exists(d, d[1] < 1 || d[1] > 12 || d[2] < 1
          || d[2] > [31, d[0] % 4 == 0 ? 29 : 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][d[1] - 1])`,
        message: 'There is no such day.',
        remedy: 'Write the year, the month and then the day.',
      },
    ],
  },
};

/** Whether a request's values ask for a restore. */
export function isRestore(values: JsonObject): boolean {
  return values.restore
    ? String(values.restore).trim() !== 'none'
    : Object.keys(RESTORE_FIELDS).some(key => values[key]);
}

/**
 * A preset with the fields and secrets of its restore. Only a new workload has
 * them: a change neither reads nor rewrites where the data first came from.
 */
export function offeringRestore(preset: Preset): Preset {
  const { restore } = preset;
  return restore
    ? {
        ...preset,
        fields: { ...preset.fields, ...RESTORE_FIELDS, ...restore.fields },
        secrets: [...preset.secrets, ...restore.secrets],
      }
    : preset;
}

/** The preset whose manifests start from a backup. */
export function restoring(preset: Preset): Preset {
  const { variables, sets, parts, guards } = preset.restore!;
  const offering = offeringRestore(preset);
  const [primary, ...members] = preset.manifests;
  return {
    ...offering,
    variables: { ...preset.variables, ...variables },
    fields: mapValues(offering.fields, (field, key) => ({
      ...field,
      sets: sets[key] ?? field.sets,
      guards: [...field.guards, ...(key === 'restoreFrom' ? guards : [])],
    })),
    // These come first, so that the preset's own parts can add to a list that they start.
    manifests: [
      { ...primary, parts: [...parts, ...primary.parts] },
      ...members,
    ],
  };
}
