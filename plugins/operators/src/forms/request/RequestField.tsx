import { FieldExtensionComponentProps } from '@backstage/plugin-scaffolder-react';
import Box from '@material-ui/core/Box';
import { isUndefined, omitBy } from 'lodash';
import { useRef } from 'react';
import { usePreview } from '../api/usePreview';
import { DraftNotice } from '../memory/DraftNotice';
import { useKeptValue } from '../memory/useKeptValue';
import { EarlierErrors } from '../preview/fixing';
import { PreviewPage } from '../preview/PreviewPage';
import { useStableCallback } from '../useStableCallback';
import { DraftRequest } from './DraftRequest';
import { InputPage } from './places';
import { RequestPage } from './RequestPage';

export interface RequestOptions {
  page?: InputPage | 'preview';
  choosePreset?: boolean;
}

/** One page of a request. Every page of a template binds it to the same value. */
export function RequestField({
  formData: request = {},
  onChange,
  uiSchema,
}: FieldExtensionComponentProps<DraftRequest, RequestOptions>) {
  const { page = 'target', choosePreset } = uiSchema['ui:options'] ?? {};
  const kept = useKeptValue('request', request, onChange);
  const isNamed = Boolean(request.name ?? request.namespace);
  const preview = usePreview(request, {
    always: page === 'preview' || (page === 'target' && isNamed),
    hiddenErrors: true,
  });
  const findings = preview.value?.findings;

  // A draft is kept only once the user has done something, so that defaults never overwrite one.
  const used = useRef(false);
  const onUse = () => (used.current = true);
  // Two parts may each fill in a default before the form draws again.
  const latest = useRef(request);
  latest.current = request;
  const update = useStableCallback((fields: DraftRequest) => {
    latest.current = omitBy({ ...latest.current, ...fields }, isUndefined);
    onChange(latest.current);
    if (used.current) {
      kept.keep(latest.current);
    }
  });
  const props = { request, update };

  if (kept.restoring) {
    used.current = false;
    return null;
  }
  return (
    <Box maxWidth={1100} pt={1}>
      {page === 'target' && <DraftNotice kept={kept} />}
      <div
        onChangeCapture={onUse}
        onInputCapture={onUse}
        onClickCapture={onUse}
        onKeyDownCapture={onUse}
      >
        {page === 'settings' && (
          <EarlierErrors {...props} findings={findings} />
        )}
        {page === 'preview' ? (
          <PreviewPage {...props} preview={preview} />
        ) : (
          <RequestPage
            {...props}
            page={page}
            findings={findings}
            choosePreset={choosePreset}
          />
        )}
      </div>
    </Box>
  );
}
