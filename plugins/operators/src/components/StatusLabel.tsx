import { ReactNode } from 'react';
import { useText } from '../useText';
import { LOOKS, Status } from './looks';
import { useTextStyles } from './styles';

export function StatusIcon({
  status,
  size = '1.25em',
}: {
  status: Status;
  size?: string;
}) {
  const { Icon, color } = LOOKS[status];
  return <Icon style={{ color, fontSize: size }} />;
}

/** An icon and a word: the status's own, unless `children` gives another. */
export function StatusLabel({
  status,
  children,
}: {
  status: Status;
  children?: ReactNode;
}) {
  const t = useText();
  return (
    <span className={useTextStyles().labelled}>
      <StatusIcon status={status} />
      {children ?? t(`health.status.${status}`)}
    </span>
  );
}
