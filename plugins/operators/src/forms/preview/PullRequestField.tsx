import { FieldExtensionComponentProps } from '@backstage/plugin-scaffolder-react';
import { JsonObject } from '@backstage/types';
import Box from '@material-ui/core/Box';
import { useText } from '../../useText';
import { Fold } from '../controls/Fold';
import { useKeptValue } from '../memory/useKeptValue';
import { ObjectField } from '../schema/ObjectField';
import { WORDS } from '../schema/Schema';

/** The optional inputs of `operators:publish`. */
export function PullRequestField({
  formData = {},
  onChange,
}: FieldExtensionComponentProps<JsonObject>) {
  const t = useText();
  const { restoring, keep } = useKeptValue('pullRequest', formData, onChange);
  const properties = {
    reviewers: {
      ...WORDS,
      title: t('forms.labels.reviewers'),
      description: t('forms.help.reviewers'),
    },
    teamReviewers: { ...WORDS, title: t('forms.labels.teamReviewers') },
    labels: { ...WORDS, title: t('forms.labels.labels') },
    draft: { type: 'boolean', title: t('forms.labels.draft') },
  };
  return restoring ? null : (
    <Box maxWidth={1100}>
      <Fold
        title={t('forms.preview.pullRequest')}
        fields={[]}
        initiallyOpen={Object.keys(formData).length > 0}
      >
        <ObjectField
          field="pullRequest"
          schema={{ properties, 'x-shown': Object.keys(properties) }}
          value={formData}
          onChange={(value = {}) => {
            keep(value);
            onChange(value);
          }}
        />
      </Fold>
    </Box>
  );
}
