import { JsonObject } from '@backstage/types';
import { pick, pickBy } from 'lodash';
import { error, Refusal } from '../../base/findings';
import { sameKind } from '../../base/objects';
import { Workload } from '../../inventory/types';
import { archiveOf } from '../../recipes/archivesOf';
import { readPreset } from '../../recipes/readPreset';
import { isRestore, offeringRestore, restoring } from '../../recipes/restoring';
import { Preset, PresetContext, Recipe } from '../../recipes/types';
import { didYouMean } from '../../schema/didYouMean';
import { Target } from '../Target';

type Asked = Pick<PresetContext, 'name' | 'namespace' | 'values' | 'recipe'>;

const PLACE = { field: 'values.restoreFrom' };
const GIVE_ARCHIVE =
  'restore from an `archive`, and give its address and credentials';

/** The workload to restore from. It must be in the same namespace, because the new one reads its Secret. */
function requireSource(
  target: Target,
  preset: Preset,
  { name, namespace }: Asked,
  from: string,
): Workload {
  if (from === name) {
    throw new Refusal(
      error(
        'name-in-use',
        `A restore makes a new database, so it cannot have the name of its source, \`${from}\`.`,
        'Choose another name.',
        { field: 'name' },
      ),
    );
  }
  const candidates = target.inventory.workloads.filter(
    ({ ref }) => sameKind(ref, preset.primary) && ref.namespace === namespace,
  );
  const source = candidates.find(({ ref }) => ref.name === from);
  if (!source) {
    const meant = didYouMean(
      from,
      candidates.map(({ ref }) => ref.name),
    );
    throw new Refusal(
      error(
        'workload-unknown',
        `Git gives \`${target.name}\` no ${preset.title} \`${from}\` in the namespace \`${namespace}\`.`,
        `${meant ? `Did you mean \`${meant}\`? ` : ''}If it is gone from Git or runs elsewhere, ${GIVE_ARCHIVE}.`,
        PLACE,
      ),
    );
  }
  return source;
}

function describeSource(
  target: Target,
  preset: Preset,
  recipe: Recipe,
  { ref, primary: { object }, members }: Workload,
): NonNullable<PresetContext['source']> {
  const archive = archiveOf(target.recipes.kind(ref)!.kind, object);
  if (!archive) {
    throw new Refusal(
      error(
        'value-guarded',
        `The manifest of \`${ref.name}\` names no archive, so there is no backup to restore.`,
        `Switch its backup on, and wait for the first. If it has one that Git does not show, ${GIVE_ARCHIVE}.`,
        PLACE,
      ),
    );
  }
  const parts = members.map(member => member.object);
  return { object, archive, values: readPreset(preset, recipe, object, parts) };
}

/** What to render for a new workload, which may start from another's backup. */
export function planRestore(
  target: Target,
  preset: Preset,
  asked: Asked,
): Pick<PresetContext, 'values' | 'source'> & { preset: Preset } {
  const { values, recipe, name } = asked;
  if (!preset.restore || !isRestore(values)) {
    return { preset: offeringRestore(preset), values };
  }
  // A form sends an emptied input as '', and an API caller as null.
  const given = pickBy(values, value => (value ?? '') !== '') as JsonObject;
  const { restoreFrom, restoreArchive, restoreTime } = given;
  const mode = given.restore ?? (restoreArchive ? 'archive' : 'database');
  const from =
    String(mode).trim() === 'database' &&
    restoreFrom &&
    String(restoreFrom).trim();
  const source = from
    ? describeSource(
        target,
        preset,
        recipe,
        requireSource(target, preset, asked, from),
      )
    : undefined;
  target.say(
    `Fills \`${name}\` from the backup of \`${from || restoreArchive}\`${restoreTime ? `, as of \`${restoreTime}\`` : ''}`,
  );
  return {
    preset: restoring(preset),
    values: { ...pick(source?.values, preset.restore.inherits), ...given },
    source,
  };
}
