import { KINDS } from '../../base/kinds';
import { sameKind } from '../../base/objects';
import { DeployedObject } from '../../repository/types';
import { InstalledOperator } from '../InstalledOperator';
import { identify, Recogniser, RecognitionContext } from '../recognition';
import { versionIn } from '../versions';

/** The operator that a Subscription or a ClusterExtension installs. `pin` points to its version. */
export function installedBy(
  { recipes }: RecognitionContext,
  { object, ref, unit, declaredAt }: DeployedObject,
  packageName: unknown,
  particulars: Pick<InstalledOperator, 'method' | 'version' | 'namespace'> & {
    pin: string;
  },
): InstalledOperator[] {
  if (typeof packageName !== 'string') {
    return [];
  }
  const identity = identify(
    recipes,
    recipe => recipe.methods.olm?.package === packageName,
    object.metadata.annotations,
    { type: 'package', name: packageName },
  )!;
  const { pin, ...rest } = particulars;
  const deployments =
    identity.recipe?.methods.olm?.deployments ??
    identity.recipe?.deployments ??
    [];
  return [
    {
      ...identity,
      ...rest,
      versionAt: { ...declaredAt, pointer: pin },
      declaredAt,
      unit,
      installer: ref,
      deployments,
      valueLayers: [],
    },
  ];
}

export const subscriptions: Recogniser = context =>
  context.cluster.objects
    .filter(({ ref }) => sameKind(ref, KINDS.subscription))
    .flatMap(subscription => {
      const { name, startingCSV } = subscription.object.spec ?? {};
      return installedBy(context, subscription, name, {
        method: 'olm',
        version: versionIn(String(startingCSV)),
        pin: '/spec/startingCSV',
        namespace: subscription.ref.namespace ?? 'default',
      });
    });
