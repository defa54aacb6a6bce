import {
  Finding,
  FindingCode,
  Preview,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { Translate } from '../useText';
import { DraftRequest } from './request/DraftRequest';

/** The findings about the repository, the engine or an operator's install. The preview never folds any other away. */
const PLATFORM_CODES: FindingCode[] = [
  'bundle-namespace',
  'cluster-not-found',
  'cluster-patched',
  'crd-not-awaited',
  'crd-shared',
  'decryption-key-needed',
  'detection-unsure',
  'flux-lockdown',
  'flux-outdated',
  'layout-regenerated',
  'layout-unsure',
  'mended',
  'not-followed',
  'olm-installer-rights',
  'operator-assumed',
  'operator-reused',
  'operator-unproven',
  'order-not-guaranteed',
  'prerequisite-unproven',
  'project-forbids',
  'pull-request-unread',
  'rule-not-checked',
  'schema-unavailable',
  'source-unpinned',
  'workload-version-unchecked',
];

/** Whether a finding is only for the platform team. A request about an operator comes from that team, so its warnings are the user's own. */
export const isForPlatform = (
  { code, severity }: Finding,
  { operator }: DraftRequest,
): boolean =>
  PLATFORM_CODES.includes(code) &&
  (severity === 'note' || (severity === 'warning' && !operator));

/** Why a plan has no files. */
export const nothingToDo = ({ findings }: Preview, t: Translate): string =>
  findings.some(({ code }) => code === 'app-not-edited')
    ? t('forms.connect.byHand')
    : t('forms.preview.nothing');

export const isError = ({ severity }: Finding): boolean => severity === 'error';

/** What a finding has in common with the same one on another cluster. */
export const identityOf = ({
  message,
  remedy,
  snippet,
  place,
}: Finding): string => `${place.field} ${message} ${remedy} ${snippet}`;
