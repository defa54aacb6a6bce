import { SvgIconProps } from '@material-ui/core/SvgIcon';
import CheckCircle from '@material-ui/icons/CheckCircle';
import CloudOff from '@material-ui/icons/CloudOff';
import ErrorIcon from '@material-ui/icons/Error';
import HelpOutline from '@material-ui/icons/HelpOutline';
import HighlightOff from '@material-ui/icons/HighlightOff';
import LinkOff from '@material-ui/icons/LinkOff';
import LockOutlined from '@material-ui/icons/LockOutlined';
import PauseCircleOutline from '@material-ui/icons/PauseCircleOutline';
import Schedule from '@material-ui/icons/Schedule';
import SubdirectoryArrowRight from '@material-ui/icons/SubdirectoryArrowRight';
import Sync from '@material-ui/icons/Sync';
import VpnKeyOutlined from '@material-ui/icons/VpnKeyOutlined';
import {
  ChainLink,
  HealthSummary,
  ReadState,
  Verdict,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { ComponentType } from 'react';

/**
 * What a row shows: its verdict, or why its cluster gave none. A link that
 * fails only because another does is `affected`.
 */
export type Status = Verdict | Exclude<ReadState, 'read'> | 'affected';

export interface Look {
  Icon: ComponentType<SvgIconProps>;
  color: string;
}

const tone = (name: string) => `var(--bui-${name}-fg-subdued)`;
const NEUTRAL = 'var(--bui-fg-secondary)';

/** Each status has a shape of its own, so none rests on colour. */
export const LOOKS: Record<Status, Look> = {
  healthy: { Icon: CheckCircle, color: tone('positive') },
  progressing: { Icon: Sync, color: tone('announcement') },
  degraded: { Icon: ErrorIcon, color: tone('negative') },
  missing: { Icon: HighlightOff, color: tone('negative') },
  suspended: { Icon: PauseCircleOutline, color: tone('warning') },
  unknown: { Icon: HelpOutline, color: NEUTRAL },
  'not-applied': { Icon: Schedule, color: tone('announcement') },
  forbidden: { Icon: LockOutlined, color: tone('warning') },
  unreachable: { Icon: CloudOff, color: tone('warning') },
  'needs-token': { Icon: VpnKeyOutlined, color: tone('warning') },
  'not-configured': { Icon: LinkOff, color: tone('warning') },
  affected: { Icon: SubdirectoryArrowRight, color: NEUTRAL },
};

/** A wash of a status's colour, for a background or a border. */
export function tint(status: Status, percent: number): string {
  return `color-mix(in srgb, ${LOOKS[status].color} ${percent}%, transparent)`;
}

/** A broken link is news even where the rest of the chain is unread. */
export function statusOf({ state, diagnosis }: HealthSummary): Status {
  return state === 'read' || diagnosis.verdict === 'degraded'
    ? diagnosis.verdict
    : state;
}

export const isBroken = (verdict: Verdict): boolean =>
  verdict === 'degraded' || verdict === 'missing';

/** Only a cause is shown as broken, and not what follows from it. */
export function statusOfLink({ verdict, fault }: ChainLink): Status {
  return isBroken(verdict) && fault === 'consequence' ? 'affected' : verdict;
}
