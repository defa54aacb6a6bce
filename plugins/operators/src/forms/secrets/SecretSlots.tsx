import { JsonObject, JsonPrimitive } from '@backstage/types';
import {
  SecretSlotChoice,
  SecretSource,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { isEmpty, isEqual, omitBy, pickBy } from 'lodash';
import { useEffect } from 'react';
import { useFieldMemory } from '../memory/useMemory';
import { Companion } from '../schema/FieldProps';
import { withEntry } from '../schema/Schema';
import { SecretSlot } from './SecretSlot';

type Sources = Record<string, SecretSource>;

export interface SecretSlotsProps {
  field: string;
  slots: SecretSlotChoice[];
  /** For a slot that may be left without a source, the name of that choice. */
  noneOf?(slot: SecretSlotChoice): string | undefined;
  value?: Sources;
  onChange(value: Sources | undefined): void;
}

/** The inputs of each slot, with the setting that needs it. */
export function useSecretSlots({
  field,
  slots,
  noneOf,
  value,
  onChange,
}: SecretSlotsProps): Companion[] {
  // A source leaves the request when its slot is not needed, and comes back with it.
  const setAside = useFieldMemory<Sources>(`set aside ${field}`);
  useEffect(() => {
    const all = { ...setAside.current, ...value };
    const isNeeded = (_: unknown, name: string) =>
      slots.some(slot => slot.name === name);
    const needed = pickBy(all, isNeeded);
    setAside.current = omitBy(all, isNeeded);
    if (!isEqual(needed, value ?? {})) {
      onChange(isEmpty(needed) ? undefined : needed);
    }
  });
  return slots.map(slot => ({
    follows: Object.keys(slot.onlyIf ?? {})[0],
    element: (
      <SecretSlot
        key={`${field}.${slot.name}`}
        field={`${field}.${slot.name}`}
        slot={slot}
        none={noneOf?.(slot)}
        value={value?.[slot.name]}
        onChange={source => onChange(withEntry(value, slot.name, source))}
      />
    ),
  }));
}

/** Where each of a request's Secrets comes from. */
export function SecretSlots(props: SecretSlotsProps) {
  return <>{useSecretSlots(props).map(({ element }) => element)}</>;
}

/** The slots that any of these sets of values needs. */
export const neededSlots = (
  slots: SecretSlotChoice[],
  valueSets: JsonObject[],
): SecretSlotChoice[] =>
  slots.filter(({ onlyIf = {} }) =>
    valueSets.some(values =>
      Object.entries(onlyIf).every(([name, allowed]) =>
        allowed.includes(values[name] as JsonPrimitive),
      ),
    ),
  );
