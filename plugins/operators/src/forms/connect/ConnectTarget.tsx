import { useText } from '../../useText';
import { Toggle } from '../controls/Toggle';
import { RequestProps } from '../request/DraftRequest';
import { EntityPicker } from '../request/ownership';
import { WorkloadPicker } from '../request/WorkloadPicker';

/** The app and the workload to connect. */
export function ConnectTarget({ request, update }: RequestProps) {
  const t = useText();
  return (
    <>
      <WorkloadPicker field="workload" request={request} update={update} />
      <EntityPicker
        required
        field="component"
        help={t('forms.connect.app')}
        request={request}
        update={fields => update({ ...fields, containers: undefined })}
      />
      <Toggle
        field="disconnect"
        label={t('forms.labels.disconnect')}
        help={t('forms.connect.disconnectHelp')}
        value={request.disconnect}
        onChange={on => update({ disconnect: on || undefined })}
      />
    </>
  );
}
