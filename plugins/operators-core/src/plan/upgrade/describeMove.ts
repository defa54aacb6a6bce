import { Finding } from '@operator-onboarding/backstage-plugin-operators-common';
import semver from 'semver';
import { warning } from '../../base/findings';
import { titleOf } from '../../methods/describeInstall';
import { InstalledOperator } from '../../methods/InstalledOperator';
import { versionIn } from '../../methods/versions';
import { compareVersions } from '../../recipes/compareVersions';
import { textOf } from '../../repository/fields';
import { isMapping } from '../../yaml/pointer';

export const ROLL_BACK = 'Roll back';

export interface Move {
  /** The operator's versions, where they are known. */
  from?: string;
  to?: string;
  /** What Git pins, before and after: a chart's version or range, or a source's ref. */
  pins: [unknown, unknown];
}

/** A calendar version such as `2026.01` is no range until it loses its leading zeros. */
const asRange = (pin: string): string => pin.replace(/(?<=\.)0+(?=\d)/g, '');

function textOfPin(pin: unknown): string | undefined {
  const text = textOf(isMapping(pin) ? pin.tag : pin);
  return text && semver.validRange(asRange(text), true) ? text : undefined;
}

/** Whether a move is a rollback: by its versions, or else by its pins, where a range counts as its lowest. */
function goesBack({ from, to, pins }: Move): boolean | undefined {
  const [was, is] = pins.map(textOfPin);
  if (versionIn(from) && versionIn(to) && compareVersions(to!, from!) !== 0) {
    return compareVersions(to!, from!) < 0;
  }
  if (!was || !is) {
    return undefined;
  }
  const [before, after] = [was, is].map(pin =>
    String(semver.minVersion(asRange(pin), true)),
  );
  return compareVersions(after, before) < 0;
}

/** What to call a change of version, and what to know of its direction. */
export function describeMove(
  operator: InstalledOperator,
  move: Move,
): { title: string; findings: Finding[] } {
  const { from, to, pins } = move;
  const [was, is] = pins.map(textOfPin);
  const name = titleOf(operator);
  if (!to || (to === from && was === is)) {
    return { title: `Change the settings of ${name}`, findings: [] };
  }
  const pin = isMapping(pins[0]) ? 'tag' : 'chart';
  const byPins = was && is && (!from || from === to);
  const span = byPins
    ? `from ${pin} ${was} to ${to}${to.includes(is) ? '' : ` (${pin} ${is})`}`
    : `${from ? `from ${from} ` : ''}to ${to}`;
  const place = { field: 'version' };
  if (goesBack(move)) {
    const finding = warning(
      'rollback',
      `This is a rollback: it takes ${name} ${span}, which is older.`,
      'Check that the older version can read what the newer one stored. To upgrade, choose a later version.',
      place,
    );
    return { title: `${ROLL_BACK} ${name} ${span}`, findings: [finding] };
  }
  const isPastRange =
    was &&
    is &&
    semver.valid(is, true) &&
    semver.validRange(was, true) &&
    semver.gtr(is, was, true);
  const floats =
    !from && versionIn(to) && !semver.valid(was ?? '', true) && !isPastRange;
  const unsure = warning(
    'rollback',
    `Git pins no exact version of ${name}, and the cluster does not tell which one runs, so this may be a rollback.`,
    `Before you merge, check that it runs nothing newer than ${to}.`,
    place,
  );
  return {
    title: `Upgrade ${name} ${span}`,
    findings: floats && !isMapping(pins[0]) ? [unsure] : [],
  };
}
