import { JsonObject, JsonValue } from '@backstage/types';
import { differences } from '../../yaml/differences';
import { mergePatch } from '../../yaml/mergePatch';
import { toPointer } from '../../yaml/pointer';
import { Upgrade, Upgrader } from '../Upgrade';
import { withoutV } from '../versions';
import { chartRelease, imageValues, versionInValues } from './chartRelease';
import { moveChart } from './moveChart';
import { mergeValues, valuesOf } from './values';

/** Sets the values that are given, and removes those that are `null`. */
export function changeValues({ draft, operator, settings }: Upgrade): void {
  const current = operator.values ?? {};
  for (const { keys, value } of differences(
    current,
    mergePatch(current, valuesOf(settings, operator.recipe)) as JsonObject,
  )) {
    draft.setOperatorValue(
      draft.currentOperator(operator),
      toPointer(keys),
      value as JsonValue | undefined,
    );
  }
}

export const upgradeChart: Upgrader = upgrade => {
  const { draft, settings, operator } = upgrade;
  const { version: asked, chartVersion } = settings;
  if (
    !chartVersion &&
    (!asked || withoutV(asked) === withoutV(operator.version ?? ''))
  ) {
    changeValues(upgrade);
    return asked && operator.version;
  }
  const { chart, version, values, findings } = chartRelease(
    settings,
    operator.recipe,
  );
  draft.report(...findings);
  moveChart(upgrade, chart);
  // An image that the values pin would stay behind, whatever the chart.
  const pinned =
    versionInValues(operator) && imageValues(version, operator.recipe);
  changeValues({
    ...upgrade,
    settings: {
      ...settings,
      values: mergeValues(values, pinned || undefined, settings.values),
    },
  });
  return version ?? `chart ${chart}`;
};
