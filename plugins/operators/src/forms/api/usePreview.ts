import { Preview } from '@operator-onboarding/backstage-plugin-operators-common';
import { differenceBy, noop, sortBy } from 'lodash';
import { useState } from 'react';
import useDebounce from 'react-use/esm/useDebounce';
import { isError } from '../findings';
import { DraftRequest, isPlannable } from '../request/DraftRequest';
import { hiddenErrors } from './hiddenErrors';
import { Answer, useBackend } from './useBackend';

const PAUSE_MS = 400;
const GRAVEST_FIRST = ['error', 'warning', 'note'];

/** The plan of a request, made again after each pause in typing. */
export function usePreview(
  request: DraftRequest,
  options: {
    /** Also while the request says too little to be planned. */
    always?: boolean;
    /** Adds the errors that the plan's own errors hide. */
    hiddenErrors?: boolean;
  } = {},
): Answer<Preview> {
  const wanted =
    options.always || isPlannable(request)
      ? JSON.stringify(request)
      : undefined;
  const [settled, setSettled] = useState(wanted);
  useDebounce(() => setSettled(wanted), PAUSE_MS, [wanted]);
  const answer = useBackend(
    client => (settled ? client.preview([JSON.parse(settled)]) : undefined),
    [settled],
  );
  const findings = answer.value?.findings ?? [];
  const errors = findings.filter(isError);
  const { value: hidden } = useBackend(
    client =>
      options.hiddenErrors && settled && errors.length > 0
        ? hiddenErrors(client, JSON.parse(settled), errors).catch(noop)
        : undefined,
    [answer.value],
  );
  const more =
    errors.length > 0 ? differenceBy(hidden || [], errors, 'place.field') : [];
  return {
    ...answer,
    value: answer.value && {
      ...answer.value,
      findings: sortBy([...findings, ...more], ({ severity }) =>
        GRAVEST_FIRST.indexOf(severity),
      ),
    },
    loading: answer.loading || settled !== wanted,
  };
}
