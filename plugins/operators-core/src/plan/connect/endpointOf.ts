import { Workload } from '../../inventory/types';
import { Endpoint } from '../../recipes/Endpoint';
import { Recipes } from '../../recipes/Recipes';
import { manifestsOf } from '../workloads';

/** Absent where no recipe says how an app connects to its kind. */
export function endpointOf(
  recipes: Recipes,
  workload: Workload,
): Endpoint | undefined {
  const rule = recipes.kind(workload.ref)?.kind.connect;
  return (
    rule && new Endpoint(rule, manifestsOf(workload), workload.operator?.values)
  );
}
