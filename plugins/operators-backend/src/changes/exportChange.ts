import { FileDiff } from '@operator-onboarding/backstage-plugin-operators-common';
import { MAX_AGE_MS } from '@operator-onboarding/backstage-plugin-operators-io';
import {
  ExportOptions,
  ExportResult,
} from '@operator-onboarding/backstage-plugin-operators-node';
import { checkPaths } from '../publish/checkPaths';
import { stopOnErrors } from '../publish/stopOnErrors';
import { encryptSecrets } from '../secrets/encryptSecrets';
import { ServiceContext } from '../ServiceContext';
import { Admitted, admitRequests } from './admitRequests';
import { audited, identitiesOf } from './audited';
import { prepareChange } from './prepareChange';
import { RepositoryModel } from '../model/RepositoryModel';

/** The commit's tree, where the host lists it. */
async function treeOf(
  { git }: ServiceContext,
  { settings, snapshot }: RepositoryModel,
) {
  return git.isWritable(settings)
    ? (await git.revision(settings, snapshot.commit)).tree
    : undefined;
}

/** The scaffolder hands a dry run's workspace to its caller, who may see no more than a preview. */
function hunksOf({ hunks }: FileDiff): string {
  return hunks
    .map(({ oldStart, lines }) => `@@ line ${oldStart}\n${lines.join('\n')}\n`)
    .join('');
}

async function changedFiles(
  context: ServiceContext,
  admitted: Admitted,
  { credentials, secrets = {}, dryRun }: ExportOptions,
): Promise<ExportResult> {
  const change = await prepareChange(context, admitted, {
    credentials,
    fresh: true,
  });
  const { repository } = change;
  const tree = await treeOf(context, repository);
  const planned = await change.plan(repository.snapshot);
  stopOnErrors(planned.findings);
  stopOnErrors(checkPaths(planned.changes, tree));
  const { title, branch, changes, findings } = await encryptSecrets(
    planned,
    repository.snapshot,
    secrets,
  );
  const diffs = dryRun ? await repository.run('diffs', changes) : [];
  const hunks = new Map(
    diffs
      .filter(diff => diff.change === 'modified')
      .map(diff => [diff.path, hunksOf(diff)]),
  );
  return {
    repository: repository.settings.url,
    title,
    branch,
    files: Object.fromEntries(
      changes
        .filter(({ after }) => after !== undefined)
        .map(each => [each.path, hunks.get(each.path) ?? each.after!]),
    ),
    deleted: changes
      .filter(({ after }) => after === undefined)
      .map(({ path }) => path),
    findings,
  };
}

/** A Pulumi export reads no repository, but a cluster's limits in config still hold. */
async function pulumiModule(
  { fleet, settings }: ServiceContext,
  { requests, run }: Admitted,
): Promise<ExportResult> {
  const clusters = settings.repositories.flatMap(each => each.clusters ?? []);
  const model = await fleet.emptyModel();
  const { files, findings } = await run(facts =>
    model.runWithFacts(
      'pulumiModule',
      { requests, clusters, workloadKinds: settings.workloadKinds },
      facts,
    ),
  );
  stopOnErrors(findings);
  return { files, deleted: [], findings };
}

export function exportChange(
  context: ServiceContext,
  requests: unknown,
  options: ExportOptions,
): Promise<ExportResult> {
  const { credentials, format } = options;
  return audited(context, 'operators-export', credentials, async record => {
    const admitted = await admitRequests(context, requests, {
      credentials,
      maxAgeMs: MAX_AGE_MS.publish,
    });
    record({ format, requests: identitiesOf(admitted.requests) });
    return format === 'pulumi'
      ? pulumiModule(context, admitted)
      : changedFiles(context, admitted, options);
  });
}
