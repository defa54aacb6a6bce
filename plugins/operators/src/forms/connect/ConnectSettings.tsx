import { useRef } from 'react';
import { useText } from '../../useText';
import { Hint } from '../controls/Hint';
import { Toggle } from '../controls/Toggle';
import { RequestProps } from '../request/DraftRequest';
import { ConnectFields } from './ConnectFields';

/** How an app is connected to a workload that exists. */
export function ConnectSettings({ request, update }: RequestProps) {
  const t = useText();
  return request.disconnect ? (
    <Hint text={t('forms.connect.nothingToChoose')} />
  ) : (
    <ConnectFields request={request} options={request} onChange={update} />
  );
}

/** How a new workload's Component is connected to it. */
export function ConnectNew({ request, update }: RequestProps) {
  const t = useText();
  const { component, connect } = request;
  // Ticking the box again brings back what was typed.
  const typed = useRef(connect || undefined);
  if (!component) {
    return null;
  }
  return (
    <>
      <Toggle
        field="connect.enabled"
        label={t('forms.connect.toggle', {
          app: component.replace(/.*[:/]/, ''),
        })}
        help={t('forms.connect.toggleHelp')}
        value={connect !== false}
        onChange={on => update({ connect: on && typed.current })}
      />
      {connect !== false && (
        <ConnectFields
          under="connect."
          request={request}
          options={connect ?? {}}
          onChange={fields => {
            typed.current = { ...connect, ...fields };
            update({ connect: typed.current });
          }}
        />
      )}
    </>
  );
}
