import { useApiHolder } from '@backstage/core-plugin-api';
import { coreApis } from '@backstage/frontend-plugin-api';
import { Reading } from '@operator-onboarding/backstage-plugin-operators-common';
import useInterval from 'react-use/esm/useInterval';
import useUpdate from 'react-use/esm/useUpdate';
import { useText } from '../useText';
import { useTextStyles } from './styles';

const UNITS = [
  ['day', 86_400],
  ['hour', 3_600],
  ['minute', 60],
  ['second', 1],
] as const;

/** How long ago something was, such as "5 minutes". It keeps counting. */
export function Elapsed({ since }: { since: string | number }) {
  const language = useApiHolder()
    .get(coreApis.appLanguage)
    ?.getLanguage().language;
  const date = new Date(since);
  // A cluster's clock may be ahead of the browser's.
  const seconds = Math.max(1, (Date.now() - date.getTime()) / 1000);
  useInterval(useUpdate(), seconds < 60 ? 1000 : 30_000);

  const fitting = UNITS.find(([, size]) => seconds >= size);
  if (!fitting) return <>{since}</>;
  const [unit, size] = fitting;
  return (
    <time dateTime={date.toISOString()} title={date.toLocaleString(language)}>
      {Math.floor(seconds / size).toLocaleString(language, {
        style: 'unit',
        unit,
        unitDisplay: 'long',
      })}
    </time>
  );
}

/** Marks old data with its age. */
export function ReadingAge({ reading }: { reading: Reading }) {
  const t = useText();
  const { small } = useTextStyles();
  const { stale, observedAt } = reading;
  return stale && observedAt ? (
    <span className={small}>
      {t('health.age.old', { duration: <Elapsed since={observedAt} /> })}
    </span>
  ) : null;
}
