import { parseEntityRef, stringifyEntityRef } from '@backstage/catalog-model';
import { identityApiRef, useApi } from '@backstage/core-plugin-api';
import { catalogApiRef } from '@backstage/plugin-catalog-react';
import { get } from 'lodash';
import useAsync from 'react-use/esm/useAsync';
import useLatest from 'react-use/esm/useLatest';
import { useText } from '../../useText';
import { Picker } from '../controls/Picker';
import { RequestProps } from './DraftRequest';
import { useSuggest } from './useSuggest';

const KINDS = { owner: 'Group', system: 'System', component: 'Component' };
const FIELDS = [
  'kind',
  'metadata.name',
  'metadata.namespace',
  'metadata.title',
  'spec.profile.displayName',
];

interface Props extends RequestProps {
  field: keyof typeof KINDS;
  help?: string;
  required?: boolean;
}

/** An entity of the catalog. */
export function EntityPicker({
  field,
  help,
  required,
  request,
  update,
}: Props) {
  const t = useText();
  const catalog = useApi(catalogApiRef);
  const { value, loading, error } = useAsync(
    () =>
      catalog.getEntities({
        filter: { kind: KINDS[field] },
        fields: FIELDS,
        order: { field: 'metadata.name', order: 'asc' },
      }),
    [catalog, field],
  );
  const options = (value?.items ?? []).map(entity => ({
    value: stringifyEntityRef(entity),
    label: String(
      get(entity, 'spec.profile.displayName') ??
        entity.metadata.title ??
        entity.metadata.name,
    ),
    detail: stringifyEntityRef(entity),
  }));
  return (
    <Picker
      field={field}
      label={t(`forms.labels.${field}`)}
      help={help}
      required={required}
      options={options}
      loading={loading}
      problem={error?.message}
      value={request[field]}
      onChange={ref => update({ [field]: ref })}
    />
  );
}

/** Starts on the first of the user's own groups, unless a Component gives its owner. */
export function OwnerPicker({ request, update }: RequestProps) {
  const t = useText();
  const identity = useApi(identityApiRef);
  const isGiven = useLatest(Boolean(request.owner ?? request.component));
  const suggest = useSuggest({ request, update });
  useAsync(async () => {
    const { ownershipEntityRefs } = await identity.getBackstageIdentity();
    const group = ownershipEntityRefs.find(
      ref => parseEntityRef(ref).kind.toLowerCase() === 'group',
    );
    if (group && !isGiven.current) {
      suggest({ owner: group });
    }
  }, [identity]);
  return (
    <EntityPicker
      field="owner"
      help={t('forms.help.owner')}
      request={request}
      update={update}
    />
  );
}
