import {
  Finding,
  PresetForm,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { has } from 'lodash';
import { Translate } from '../../useText';
import { formsMessages } from '../messages';
import { propertyOf, Schema } from '../schema/Schema';

type Labelled = keyof typeof formsMessages.labels;

/** The label of one of a request's own fields. */
export const labelOf = (name: string, t: Translate): string =>
  has(formsMessages.labels, [name])
    ? t(`forms.labels.${name as Labelled}`)
    : name;

type Path = (string | number)[];

function titlesIn(schema: Schema | undefined, [key, ...rest]: Path): string[] {
  if (key === undefined) {
    return [];
  }
  if (schema?.items) {
    const item = typeof key === 'number' ? String(key + 1) : key;
    return [item, ...titlesIn(schema.items, rest)];
  }
  const property = propertyOf(schema, String(key));
  return [property?.title ?? String(key), ...titlesIn(property, rest)];
}

/**
 * A field as the form labels it. It is dotted, or a path that names the items
 * of lists. `form` is the preset's, where there is one.
 */
export function titleOf(
  field: string | string[],
  t: Translate,
  form?: PresetForm,
): string {
  const values = form?.schema as Schema | undefined;
  const [name, ...rest] = Array.isArray(field) ? field : field.split('.');
  const path = rest.map(key =>
    !Array.isArray(field) && /^\d+$/.test(key) ? Number(key) : key,
  );
  const slot = form?.preset?.secrets.find(each => each.name === rest[0]);
  const titles: Record<string, () => string[] | undefined> = {
    clusters: () => [labelOf(name, t)],
    manifests: () => [labelOf(name, t), ...rest.slice(1)],
    overrides: () => [rest[0], ...titlesIn(values, path.slice(1))],
    secrets: () => slot && [slot.title],
    values: () =>
      values && rest.length > 0
        ? titlesIn(values, path)
        : [labelOf(name, t), ...rest],
  };
  return (titles[name]?.() ?? [name, ...rest].map(key => labelOf(key, t))).join(
    ' › ',
  );
}

/** A finding that calls its field by the form's label, where the planner used the request's key. */
export function withLabel(finding: Finding, label: string): Finding {
  const key = `\`${finding.place.field}\``;
  const { message, remedy } = finding;
  return {
    ...finding,
    // Further on in a message, the same word may be a user's value.
    message: message.startsWith(key)
      ? label + message.slice(key.length)
      : message,
    remedy: remedy.split(key).join(label),
  };
}

/** The same for a finding that is shown away from its field, which needs the field's whole title. */
export const inFormWords = (
  finding: Finding,
  t: Translate,
  form?: PresetForm,
): Finding =>
  finding.place.field
    ? withLabel(finding, titleOf(finding.place.field, t, form))
    : finding;
