import { translationApiRef } from '@backstage/frontend-plugin-api';
import { CustomFieldValidator } from '@backstage/plugin-scaffolder-react';
import { getOperatorsApi, reasonOf } from '../../api';
import { operatorsTranslationRef } from '../../translation';
import { shareAnswers } from '../api/useBackend';
import { isError } from '../findings';
import { DraftRequest } from './DraftRequest';
import { RequestOptions } from './RequestField';

/**
 * Keeps a request from Review for an error that the Preview page has not shown
 * yet. Earlier pages only show their errors, since the remedy may be on a later
 * one.
 */
export const validateRequest: CustomFieldValidator<
  DraftRequest,
  RequestOptions
> = async (request, validation, { apiHolder, uiSchema }) => {
  if (uiSchema?.['ui:options']?.page !== 'preview') {
    return;
  }
  const client = shareAnswers(getOperatorsApi(apiHolder));
  const translation = apiHolder
    .get(translationApiRef)!
    .getTranslation(operatorsTranslationRef);
  const t = translation.ready ? translation.t : undefined;
  try {
    const error = (await client.preview([request])).findings.find(isError);
    if (error) {
      validation.addError(t?.('forms.preview.blocksReview') ?? error.message);
    }
  } catch (error) {
    const reason = reasonOf(error as Error);
    validation.addError(t?.('forms.preview.unplanned', { reason }) ?? reason);
  }
};
