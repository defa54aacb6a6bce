import { Flex, VisuallyHidden } from '@backstage/ui';
import ChevronRight from '@material-ui/icons/ChevronRight';
import RadioButtonUnchecked from '@material-ui/icons/RadioButtonUnchecked';
import { Status } from '../components/looks';
import { StatusIcon } from '../components/StatusLabel';
import { MUTED } from '../components/styles';
import { useText } from '../useText';

/** With no status, it has not been reached. */
export interface Stage {
  label: string;
  status?: Status;
}

/** The way of a request, from its pull request to the cluster. */
export function Stages({ stages }: { stages: Stage[] }) {
  const t = useText();
  return (
    <Flex
      role="list"
      aria-label={t('result.stages')}
      gap="2"
      style={{ flexWrap: 'wrap' }}
    >
      {stages.map(({ label, status }, index) => (
        <Flex
          key={label}
          role="listitem"
          align="center"
          gap="2"
          style={{ color: status ? undefined : MUTED }}
        >
          {index > 0 && <ChevronRight fontSize="small" color="disabled" />}
          {status ? (
            <StatusIcon status={status} />
          ) : (
            <RadioButtonUnchecked style={{ fontSize: '1.25em' }} />
          )}
          {label}
          {!status && <VisuallyHidden> {t('result.ahead')}</VisuallyHidden>}
        </Flex>
      ))}
    </Flex>
  );
}
