import { mapValues } from 'lodash';
import { error, Refusal } from '../base/findings';
import { quotedList } from '../base/quotedList';
import { SecretSlot } from '../recipes/presets/types';
import { SecretValues } from './types';

/** Where the value of each of a slot's keys comes from. */
export function valuesOf(
  slot: SecretSlot,
  given: Record<string, string> = {},
): SecretValues {
  const field = `secrets.${slot.name}`;
  const names = slot.keys.map(key => key.name);
  const unknown = Object.keys(given).filter(key => !names.includes(key));
  if (unknown.length > 0) {
    throw new Refusal(
      error(
        'request-invalid',
        `${slot.title} has no key ${quotedList(unknown)}.`,
        `Its keys are ${quotedList(names)}.`,
        { field },
      ),
    );
  }
  const missing = slot.keys
    .filter(key => !key.generate && !given[key.name])
    .map(key => key.name);
  if (missing.length > 0) {
    throw new Refusal(
      error(
        'secret-required',
        `${slot.title} needs a value for ${quotedList(missing)}.`,
        'Give the values to encrypt, an entry in an external secret store, or the name of an existing Secret.',
        { field },
      ),
    );
  }
  return Object.fromEntries(
    names.map(key => [
      key,
      given[key] ? { from: given[key] } : { generate: true as const },
    ]),
  );
}

/** What a preview shows in place of the values. */
export const placeholders = (values: SecretValues): Record<string, string> =>
  mapValues(values, () => '(encrypted when published)');
