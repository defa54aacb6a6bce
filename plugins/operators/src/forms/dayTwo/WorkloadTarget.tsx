import { useText } from '../../useText';
import { RequestProps } from '../request/DraftRequest';
import { WorkloadPicker } from '../request/WorkloadPicker';
import { DataChoice } from './DataChoice';

/** The workload to change or remove. */
export function WorkloadTarget(props: RequestProps) {
  const t = useText();
  return (
    <>
      <WorkloadPicker {...props} field="workload" />
      {props.request.verb === 'delete' && (
        <DataChoice {...props} title={t('forms.dayTwo.data')} />
      )}
    </>
  );
}
