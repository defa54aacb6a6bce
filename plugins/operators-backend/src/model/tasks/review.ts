import { ObjectChange } from '@operator-onboarding/backstage-plugin-operators-common';
import {
  FileEdits,
  hasUnrenderedChart,
  judgeChange,
  quotedList,
  Repository,
} from '@operator-onboarding/backstage-plugin-operators-core';
import { mergeTexts } from '../../git/mergeTexts';
import { ProposedFile, Review } from '../../review/types';
import {
  hideSyntax,
  hideValues,
  secretValues,
  summarise,
} from '../../review/withoutSecrets';
import { TaskContext } from '../TaskContext';

/** The edits that a merge would make. A file in conflict goes back to the merge base first. */
function mergeInto({ snapshot }: Repository, files: ProposedFile[]) {
  const edits = new Map<string, string | undefined>();
  const conflicts = new Map<string, string | undefined>();
  for (const { path, from, to } of files) {
    const base = snapshot.read(path);
    edits.set(path, to);
    if (base !== from && base !== to) {
      const merged =
        from && to && base ? mergeTexts(from, to, base) : undefined;
      if (merged === undefined) {
        conflicts.set(path, from);
      } else {
        edits.set(path, merged);
      }
    }
  }
  return { edits, conflicts };
}

/** The repository after the edits. `with` is far cheaper than `readAnew`, but sees no cluster come or go. */
function modelAfter({ repository, readAnew }: TaskContext, edits: FileEdits) {
  const after = repository.with(edits);
  const clusters = after.clusterNames.map(name => after.cluster(name)!);
  const isStray = (path: string) =>
    !repository.snapshot.has(path) &&
    after.snapshot.read(path) &&
    clusters.every(({ reached }) => !reached.has(path));
  const isLost = clusters.some(
    ({ entryPoint }) =>
      !after.snapshot.has(entryPoint) &&
      !after.snapshot.isDirectory(entryPoint),
  );
  return isLost || [...edits.keys()].some(isStray) ? readAnew(edits) : after;
}

/** Judges what merging a pull request would do. `objects` are for custom checks, and hold Secrets. */
export function review(
  context: TaskContext,
  input: {
    files: ProposedFile[];
    /** The clusters that follow another branch. */
    passedOver: string[];
    withObjects: boolean;
  },
): Review & { objects: ObjectChange[] } {
  const { repository, recipes, facts } = context;
  const { edits, conflicts } = mergeInto(repository, input.files);
  const before = conflicts.size > 0 ? repository.with(conflicts) : repository;
  const after = modelAfter(context, edits);
  const judged = judgeChange({ before, after, recipes, facts });
  const isReached = (name = '') => !input.passedOver.includes(name);
  const findings = judged.findings.filter(each =>
    isReached(each.place.cluster),
  );

  // No program runs on a pull request's files, so a chart that it changes stays unrendered.
  const unrendered = after.clusterNames.filter(
    name =>
      isReached(name) &&
      hasUnrenderedChart({
        before: before.cluster(name),
        after: after.cluster(name)!,
      }),
  );
  const clusters = judged.clusters.filter(({ name }) => isReached(name));

  const secrets = secretValues(judged.clusters.flatMap(each => each.changes));
  const caveats = [];
  if (conflicts.size > 0) {
    caveats.push(
      `It conflicts with its base in ${quotedList([...conflicts.keys()])}. There it was judged against the commit that it started from.`,
    );
  }
  if (unrendered.length > 0) {
    caveats.push(
      `It changes a Helm chart of ${quotedList(unrendered)}. What that chart renders was not judged.`,
    );
  }
  return {
    findings: findings.map(each => hideValues(hideSyntax(each), secrets)),
    clusters: clusters.map(({ name, changes }) => ({
      name,
      objects: changes.map(summarise),
    })),
    caveats,
    objects: input.withObjects ? clusters.flatMap(each => each.changes) : [],
  };
}
