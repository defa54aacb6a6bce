import { uniq } from 'lodash';
import { error, note, Refusal, warning } from '../../base/findings';
import { KINDS } from '../../base/kinds';
import { titleOf } from '../../methods/describeInstall';
import { InstalledOperator } from '../../methods/InstalledOperator';
import { mappingsIn } from '../../repository/fields';
import { ClusterDraft } from '../ClusterDraft';
import { setAtPlace } from '../edit/setAtPlace';
import { commandsOf } from './leftovers';
import { protectionOf } from './protection';
import { canPruneCrds, keepsCrds, protects } from './prunedWithOperator';

const crdNamesOf = ({ recipe, crds = [] }: InstalledOperator): string[] =>
  recipe?.kinds.map(({ plural, group }) => `${plural}.${group}`) ?? crds;

function deleteCommand(operator: InstalledOperator): string {
  const known = crdNamesOf(operator);
  if (known.length === 0) {
    return '`kubectl get crd` to find them, and `kubectl delete crd` for each';
  }
  const groups = uniq(operator.recipe?.kinds.map(({ group }) => group));
  const command = commandsOf([
    ['kubectl', 'delete', 'crd', '--ignore-not-found', ...known],
  ]);
  return operator.recipe
    ? `${command}, and look for others in ${groups.join(', ')}`
    : command;
}

/** Flux can prune the CRDs of a bundle, once the patch that keeps them is gone from the cluster. */
function liftBundleProtection(
  draft: ClusterDraft,
  operator: InstalledOperator,
): 'prepared' | 'ready' {
  const { declaredAt } = operator;
  const patches = mappingsIn(
    draft.cluster.kustomizations.find(({ path }) => path === declaredAt.path)
      ?.content.patches,
  );
  const others = patches.filter(patch => !protects(patch, KINDS.crd));
  if (others.length < patches.length) {
    setAtPlace(
      draft,
      { ...declaredAt, pointer: '/patches' },
      others.length > 0 ? others : undefined,
    );
    draft.plan.firstOfTwo = true;
    draft.say(`Lifts the prune protection of the CRDs of ${titleOf(operator)}`);
    draft.step(operator.unit.ref, 'Lift the prune protection');
    draft.report(
      warning(
        'data-destroyed',
        'This is the first of two pull requests. It deletes nothing.',
        'Once it is merged and applied, run the same request again to open the second.',
        { field: 'removeCrds' },
      ),
    );
    return 'prepared';
  }
  const live = crdNamesOf(operator).map(name =>
    draft.facts.object(draft.name, KINDS.crd, { name }),
  );
  if (
    live.some(
      crd =>
        crd.proven && crd.value && protectionOf(crd.value, 'flux') !== 'none',
    )
  ) {
    throw new Refusal(
      error(
        'protection-not-applied',
        `\`${draft.name}\` still shows the CRDs as protected from pruning.`,
        'Run this again once the cluster has applied the last merge.',
      ),
    );
  }
  return 'ready';
}

/** Says what becomes of an operator's CRDs, and prepares their removal where Git can bring that about. */
export function releaseCrds(
  draft: ClusterDraft,
  operator: InstalledOperator,
  remove: boolean,
): 'prepared' | 'ready' {
  if (remove && canPruneCrds(operator)) {
    return liftBundleProtection(draft, operator);
  }
  const command = deleteCommand(operator);
  if (remove) {
    draft.report(
      warning(
        'left-in-cluster',
        keepsCrds(draft, operator)
          ? `The CRDs of ${titleOf(operator)} outlive it, so this pull request cannot delete them.`
          : `The CRDs that the chart of ${titleOf(operator)} templates go with it. Helm leaves those in its \`crds\` folder behind, so this pull request cannot delete them.`,
        `After the merge, run ${command}.`,
        { field: 'removeCrds' },
      ),
    );
    return 'ready';
  }
  draft.report(
    keepsCrds(draft, operator)
      ? note(
          'left-in-cluster',
          `The CRDs of ${titleOf(operator)} stay in the cluster.`,
          `To delete the CRDs, run ${command}.`,
        )
      : warning(
          'left-in-cluster',
          `Nothing in ${operator.declaredAt.path} keeps the CRDs of ${titleOf(operator)}. Those that its chart templates, or that its manifests hold, go with it.`,
          'To keep them, annotate them with `helm.sh/resource-policy: keep` or `kustomize.toolkit.fluxcd.io/prune: disabled` first.',
        ),
  );
  return 'ready';
}
