import { JsonValue } from '@backstage/types';
import { ANNOTATIONS } from '@operator-onboarding/backstage-plugin-operators-common';
import { isEmpty, partition, uniq } from 'lodash';
import { error, note, Refusal } from '../base/findings';
import { requireManifest } from '../repository/helm/buildChart';
import { DocumentPlace } from '../repository/types';
import { appendValue, removeValue, setValue } from '../yaml/editYaml';
import { toPointer } from '../yaml/pointer';
import { Draft } from './Draft';

/*
 * What a stage adds to a unit or an AppProject that was there before is noted in
 * an annotation, a line each: `<field> <key> for <holder>`. Pruning can then
 * take out exactly that, once its last holder is gone.
 */

/** How to tell apart the items of each list. `decryption` is one value. */
const KEYS = {
  dependsOn: (item: any) => item.name,
  healthChecks: (item: any) => `${item.kind}/${item.name}`,
  healthCheckExprs: (item: any) => item.kind,
  decryption: (item: any) => item.provider,
  sourceRepos: (item: any) => item,
  destinations: (item: any) => item.namespace,
  clusterResourceWhitelist: (item: any) => `${item.group}/${item.kind}`,
};

export type AmendedField = keyof typeof KEYS;

/** Patches may append to these lists, so they stay even when empty. */
const PERMANENT: AmendedField[] = ['sourceRepos'];

/**
 * Argo CD neither prunes nor deletes what a project forbids. Taking these out
 * with their holders would leave the holders running. The values are the nouns
 * for a message.
 */
const OUTLASTING: Partial<Record<AmendedField, string>> = {
  destinations: 'namespace',
  clusterResourceWhitelist: 'kind',
};

const LEDGER = toPointer(['metadata', 'annotations', ANNOTATIONS.added]);

function ledgerOf(draft: Draft, place: DocumentPlace): string[] {
  const text =
    draft.document(place)?.metadata?.annotations?.[ANNOTATIONS.added];
  return typeof text === 'string' ? text.split('\n').filter(Boolean) : [];
}

function writeLedger(draft: Draft, place: DocumentPlace, lines: string[]) {
  const { annotations } = draft.document(place).metadata;
  const alone = Object.keys(annotations ?? {}).length === 1;
  const emptied = alone ? '/metadata/annotations' : LEDGER;
  draft.edit(place.path, text =>
    lines.length > 0
      ? setValue(text, place.document, LEDGER, `${uniq(lines).join('\n')}\n`)
      : removeValue(text, place.document, emptied),
  );
}

/**
 * Adds a value to a field of the spec unless it is `present`. A value that was
 * added for another holder gains this one.
 */
export function amend(
  draft: Draft,
  place: DocumentPlace,
  amendment: {
    field: AmendedField;
    value: JsonValue;
    present: boolean;
    holder: string;
  },
): void {
  const { field, value, present, holder } = amendment;
  const entry = `${field} ${KEYS[field](value)} for `;
  const ledger = ledgerOf(draft, place);
  const noted = ledger.some(line => line.startsWith(entry));
  if (!present && !noted) {
    requireManifest(
      place,
      `the object whose \`${field}\` lacks \`${KEYS[field](value)}\``,
    );
    if (draft.document(place).items) {
      throw new Refusal(
        error(
          'file-not-editable',
          `\`${place.path}\` needs a new \`${field}\` entry, but holds its objects in a List.`,
          'Make each item a document of its own, then try again.',
          { path: place.path },
        ),
      );
    }
    const add = field === 'decryption' ? setValue : appendValue;
    draft.edit(place.path, text =>
      add(text, place.document, `/spec/${field}`, value),
    );
  }
  if ((!present || noted) && !ledger.includes(entry + holder)) {
    writeLedger(draft, place, [...ledger, entry + holder]);
  }
}

/** Removes the last item that matches from a list of the spec. */
export function removeItem(
  draft: Draft,
  place: DocumentPlace,
  field: AmendedField,
  matches: (item: any) => boolean,
): void {
  const value = draft.document(place)?.spec?.[field];
  const items = isEmpty(value) ? [] : [value].flat();
  const index = items.map(matches).lastIndexOf(true);
  if (index >= 0) {
    const whole = items.length === 1 && !PERMANENT.includes(field);
    const pointer = whole ? `/spec/${field}` : `/spec/${field}/${index}`;
    draft.edit(place.path, text => removeValue(text, place.document, pointer));
  }
}

/** Takes out what was added only for holders that are gone, unless their deletion needs it. */
export function undoAmendments(
  draft: Draft,
  place: DocumentPlace,
  isGone: (holder: string) => boolean,
): void {
  const [undone, kept] = partition(ledgerOf(draft, place), line =>
    isGone(line.split(' ')[3]),
  );
  if (undone.length === 0) {
    return;
  }
  writeLedger(draft, place, kept);
  const left: string[] = [];
  for (const entry of uniq(undone.map(line => line.split(' for ')[0]))) {
    const [field, key] = entry.split(' ') as [AmendedField, string];
    if (!(field in KEYS) || kept.some(line => line.startsWith(`${entry} `))) {
      continue;
    }
    if (OUTLASTING[field]) {
      left.push(`the ${OUTLASTING[field]} \`${key.split('/').pop()}\``);
    } else {
      removeItem(draft, place, field, item => KEYS[field](item) === key);
    }
  }
  if (left.length > 0) {
    draft.findings.push(
      note(
        'left-in-cluster',
        `The AppProject \`${draft.document(place).metadata.name}\` goes on allowing ${left.join(', ')}, because Argo CD deletes only what a project allows.`,
        `Once the cluster has applied this, take out of \`${place.path}\` what nothing else needs.`,
        { path: place.path },
      ),
    );
  }
}
