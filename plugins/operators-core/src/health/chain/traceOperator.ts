import { ObjectRef } from '@operator-onboarding/backstage-plugin-operators-common';
import { compact } from 'lodash';
import { InstallerTrace } from '../../methods/Installer';
import { installerOf } from '../../methods/methods';
import { Observed } from '../../status/Observer';
import { awaited, KnownUnit, traceUnit } from '../../status/traceUnit';
import { OperatorDeployments, traceDeployments } from './traceDeployments';
import { Links, TraceContext } from './types';

/** Where an operator is, from Git or from the marks on its live objects. */
export interface OperatorResources extends OperatorDeployments {
  unit?: KnownUnit;
  overridesUnit?: KnownUnit;
  /** Its HelmRelease, Subscription or ClusterExtension. */
  installer?: ObjectRef;
  source?: ObjectRef;
}

function traceInstaller(
  context: TraceContext,
  { installer: ref, ...operator }: OperatorResources,
  unit?: Observed,
): InstallerTrace {
  if (!ref) {
    return { installer: unit, sources: [], install: [] };
  }
  const known = installerOf(ref);
  if (known) {
    return known.trace(context, { ...operator, installer: ref }, unit);
  }
  const installer = awaited(context.target.observe(ref), unit, context.commit);
  return { installer, sources: [], install: [installer] };
}

export function traceOperator(
  context: TraceContext,
  operator: OperatorResources,
): Links {
  const { control: observer, target, commit } = context;
  const units = compact([operator.unit, operator.overridesUnit]).map(unit =>
    traceUnit({ observer, commit }, unit),
  );
  const { installer, sources, install } = traceInstaller(
    context,
    operator,
    units[0]?.unit,
  );
  return {
    source: [...units.flatMap(trace => trace.sources), ...sources],
    install: [...units.flatMap(trace => trace.units), ...install],
    operator: traceDeployments(target, operator, installer),
  };
}
