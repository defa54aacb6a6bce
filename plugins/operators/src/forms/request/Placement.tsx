import { JsonObject } from '@backstage/types';
import { NovaPlacement } from '@operator-onboarding/backstage-plugin-operators-common';
import { useText } from '../../useText';
import { useClusters } from '../api/useBackend';
import { Schema, TEXT_MAP } from '../schema/Schema';
import { SchemaField } from '../schema/SchemaField';
import { RequestProps } from './DraftRequest';

/** Where Nova schedules it. Shown only when a chosen cluster is a control plane. */
export function Placement({ request, update }: RequestProps) {
  const t = useText();
  const { value } = useClusters();
  const nova = value?.items.find(
    each => each.nova && request.clusters?.includes(each.name),
  )?.nova;
  if (!nova) {
    return null;
  }
  const schema: Schema = {
    type: 'object',
    properties: {
      cluster: {
        title: t('forms.labels.cluster'),
        enum: nova.workloadClusters.map(({ name }) => name),
      },
      selector: { ...TEXT_MAP, title: t('forms.labels.selector') },
      duplicate: { title: t('forms.labels.duplicate'), type: 'boolean' },
    },
    'x-shown': ['cluster', 'selector', 'duplicate'],
  };
  return (
    <SchemaField
      required
      field="placement"
      label={t('forms.labels.placement')}
      help={t('forms.help.placement')}
      schema={schema}
      value={request.placement as JsonObject}
      onChange={placement => update({ placement: placement as NovaPlacement })}
    />
  );
}
