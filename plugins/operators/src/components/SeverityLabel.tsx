import ErrorIcon from '@material-ui/icons/Error';
import InfoOutlined from '@material-ui/icons/InfoOutlined';
import Warning from '@material-ui/icons/Warning';
import { Finding } from '@operator-onboarding/backstage-plugin-operators-common';
import { ReactNode } from 'react';
import { LOOKS } from './looks';
import { useTextStyles } from './styles';

const SEVERITIES = {
  error: { Icon: ErrorIcon, color: LOOKS.degraded.color },
  warning: { Icon: Warning, color: LOOKS.suspended.color },
  note: { Icon: InfoOutlined, color: LOOKS.unknown.color },
};

/** A finding's severity, as an icon and the word in `children`. */
export function SeverityLabel({
  severity,
  children,
}: {
  severity: Finding['severity'];
  children: ReactNode;
}) {
  const { Icon, color } = SEVERITIES[severity];
  return (
    <span className={useTextStyles().labelled}>
      <Icon style={{ color, fontSize: '1.25em' }} />
      {children}
    </span>
  );
}
