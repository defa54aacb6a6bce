import { groupOf, Manifest } from '../../kubernetes/manifests';
import { faultOf } from '../../simulator/faults';
import { recipeRunBy } from '../../simulator/standIns/operatorObjects';
import { Recipe } from '../../simulator/standIns/recipes';
import { OPERATOR_PROGRAMS, RealOperator } from '../operatorPrograms';
import { crdsOf } from '../programs';
import { ControllerSet, ClusterContext } from '../ControllerSet';
import { RunningOperator, startOperator } from '../startOperator';

const NAMES = Object.keys(OPERATOR_PROGRAMS) as RealOperator[];
const isReal = (name: string): name is RealOperator =>
  name in OPERATOR_PROGRAMS;

/** Descriptions are most of a CRD's size, and Flux builds a bundle anew at each commit. */
const withoutDescriptions = (crd: Manifest): Manifest =>
  JSON.parse(
    JSON.stringify(crd, (key, value) =>
      key === 'description' && typeof value === 'string' ? undefined : value,
    ),
  );

/** The recipes, whose stand-ins then hold the CRDs of each real operator that needs them. */
export function withRealCrds(recipes: Recipe[]): Promise<Recipe[]> {
  return Promise.all(
    recipes.map(async recipe =>
      isReal(recipe.name) && OPERATOR_PROGRAMS[recipe.name].needsCrds
        ? {
            ...recipe,
            realCrds: (
              await crdsOf(OPERATOR_PROGRAMS[recipe.name].program)
            ).map(withoutDescriptions),
          }
        : recipe,
    ),
  );
}

/** Runs each real operator for as long as the cluster has a Deployment of it with no fault. */
export function runOperators(context: ClusterContext): ControllerSet {
  const { admin } = context.server;
  const started = new Map<
    RealOperator,
    { operator: RunningOperator; namespace?: string }
  >();

  async function follow(name: RealOperator, deployment?: Manifest) {
    const namespace = deployment && runsIn(deployment);
    const last = started.get(name);
    if (last && last.namespace !== namespace) {
      await last.operator.stop();
      last.namespace = undefined;
    }
    if (last && !deployment) {
      for (const each of last.operator.webhooks) await admin.delete(each);
      started.delete(name);
    }
    if (namespace && !last?.namespace) {
      const operator = await startOperator(name, context, namespace);
      started.set(name, { operator, namespace });
    }
  }

  const groups = context.recipes
    .filter(({ name }) => isReal(name) && OPERATOR_PROGRAMS[name].reconciles)
    .flatMap(({ kinds }) => kinds.map(({ group }) => group));
  return {
    replaces: kind => groups.includes(groupOf(kind)),
    async step() {
      const deployments = await admin.list('apps/v1', 'Deployment');
      for (const name of NAMES) {
        await follow(
          name,
          deployments.find(each => recipeRunBy(each) === name),
        );
      }
    },
  };
}

/** The namespace in which a Deployment runs its operator; undefined where it runs none. */
function runsIn(deployment: Manifest): string | undefined {
  const isDown = faultOf(deployment) || deployment.spec.replicas === 0;
  return isDown ? undefined : deployment.metadata.namespace;
}
