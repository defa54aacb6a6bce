import { JsonObject } from '@backstage/types';
import {
  parseObjectRef,
  PresetForm,
  Preview,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { has, isEmpty, omit, omitBy, uniq } from 'lodash';
import { workloadLabel } from '../../components/names';
import { Translate } from '../../useText';
import { nothingToDo } from '../findings';
import { formsMessages } from '../messages';
import { DraftRequest } from '../request/DraftRequest';
import { inFormWords, titleOf } from '../request/labels';
import { entriesOf, Entry, promotedBy, settingsOf } from './settingsOf';

/** The rows of the Review page. */
export interface Summary {
  title?: string;
  request?: string[];
  settings?: string[];
  rollout?: string[];
  warnings?: string[];
}

interface Input {
  request: DraftRequest;
  pullRequest?: JsonObject;
  form?: PresetForm;
  /** Absent while it is being made. */
  preview?: Preview;
}

type Method = keyof typeof formsMessages.operators.methods;

const SETTINGS = ['values', 'overrides', 'manifests', 'take', 'keep'];
const plain = (text: string) => text.replace(/`/g, '');

/** A value as its picker shows it. */
function asPicked([path, text]: Entry, t: Translate): string {
  const field = path.at(-1)!;
  const ref = ['workload', 'parent'].includes(field) && parseObjectRef(text);
  if (ref) {
    return workloadLabel(ref);
  }
  if (field === 'method' && has(formsMessages.operators.methods, [text])) {
    return t(`forms.operators.methods.${text as Method}`);
  }
  return ['owner', 'system', 'component'].includes(field)
    ? text.replace(/^\w+:default\//, '')
    : text;
}

/** A request and its plan, in the words of the form. It holds no secret, as the request holds none. */
export function summarise(input: Input, t: Translate): Summary {
  const { request, pullRequest, form, preview } = input;
  const general = {
    ...omit(request, 'verb', 'preset', 'previous', ...SETTINGS),
    ...pullRequest,
  } as JsonObject;
  const summary = {
    title:
      preview?.files.length === 0 ? nothingToDo(preview, t) : preview?.title,
    request: entriesOf([], general, t).map(entry =>
      t('forms.summary.line', {
        label: titleOf(entry[0], t, form),
        value: asPicked(entry, t),
      }),
    ),
    settings: [...settingsOf(request, t, form), ...promotedBy(preview, t)].map(
      line => t('forms.summary.line', line),
    ),
    rollout: uniq(
      preview?.rollout.map(({ description }) => plain(description)),
    ),
    warnings: uniq(
      preview?.findings
        .filter(({ severity }) => severity === 'warning')
        .map(finding => plain(inFormWords(finding, t, form).message)),
    ),
  };
  return omitBy(summary, isEmpty);
}
