/**
 * Every code that a finding can carry. The comment on each is its
 * documentation, which the manual links to.
 *
 * @public
 */
export const FINDING_CODES = [
  // --- Requests, and what they ask for ---
  // A name is not one that Kubernetes accepts.
  'name-invalid',
  // Git or the cluster already has another object of that name.
  'name-in-use',
  // A field is missing, or does not fit the others.
  'request-invalid',
  // No repository deploys to that cluster.
  'cluster-unknown',
  // No recipe has that preset.
  'preset-unknown',
  // The cluster does not get that workload from Git.
  'workload-unknown',
  // The cluster does not get that operator from Git.
  'operator-unknown',
  // The Component's manifests were not found, or were found twice.
  'app-not-found',
  // The cluster's limits do not allow the operator.
  'operator-not-allowed',
  // The operator is already there.
  'operator-reused',
  // Whether the cluster already runs the operator could not be read.
  'operator-unproven',
  // Only a name, or the request's own word, says which operator serves a kind or is meant.
  'operator-assumed',
  // A bundle's Namespace is replaced by one of ours.
  'bundle-namespace',
  // The operator's values must change, and cannot be edited.
  'operator-values-locked',
  // The operator cannot be installed that way on that cluster.
  'method-unavailable',
  // A setting means nothing to the method.
  'setting-unsupported',
  // The version is missing, floating or not on offer.
  'version-unavailable',
  // A source follows a branch.
  'source-unpinned',
  // Recipes require each other.
  'prerequisite-cycle',
  // A prerequisite is absent and cannot be added.
  'prerequisite-missing',
  // Kubernetes or a prerequisite is older than the recipe needs.
  'prerequisite-too-old',
  // A prerequisite's version could not be read.
  'prerequisite-unproven',
  // The operator does not watch the workload's namespace.
  'namespace-not-watched',
  // A secret needs a source.
  'secret-required',
  // Credentials are expected to be in the cluster.
  'credentials-referenced',
  // The catalog has no such package, channel or version.
  'olm-package-unknown',
  // The operator does not support the OperatorGroup's targets.
  'olm-install-mode',
  // The namespace has several OperatorGroups, or they could not be read.
  'olm-operator-group',
  // Someone must approve the InstallPlan.
  'olm-manual-approval',
  // OLM v1 installs with wide rights.
  'olm-installer-rights',
  // A Nova placement is missing, matches nothing, or outreaches its operator.
  'nova-placement',
  // Nova cannot be told about some of a chart's objects.
  'nova-unlabelled',
  // The Pulumi module leaves something to its user.
  'export-incomplete',
  // A file cannot be edited without changing more than was asked.
  'edit-unsafe',
  // A field of a manifest that the change reads has the wrong type.
  'manifest-malformed',

  // --- A preset's values, and recipes ---
  // A value does not fit its field's schema, is missing, or has no field.
  'value-invalid',
  // A value was given for a field that the other values switch off.
  'value-ignored',
  // A guard of the recipe objects to a value.
  'value-guarded',
  // A value is outside the cluster's limits.
  'value-over-limit',
  // A hand-written manifest has a shape in which the value cannot be set.
  'value-not-settable',
  // A backup destination is an example, not a real place.
  'backup-placeholder',
  // The operator's version does not run this version of the workload.
  'workload-version-unsupported',
  // The recipe does not know what the operator's version runs.
  'workload-version-unchecked',
  // The change would lose data, or the operator cannot carry it out.
  'change-unsafe',
  // One of the recipe's expressions failed on these values.
  'recipe-expression-failed',
  // A recipe file breaks the format, or differs from its CRDs.
  'recipe-invalid',
  // A drafted recipe still has a `TODO` comment.
  'recipe-unfinished',

  // --- Layouts and engines ---
  // The configured layout is no built-in one, or does not fit the cluster.
  'layout-unknown',
  // A path pattern is not a path inside the repository.
  'layout-pattern',
  // The repository gave no clear sign of where files go.
  'layout-unsure',
  // The cluster would not apply a file from where the layout puts it.
  'layout-unreached',
  // No Application in Git applies the folder of a new Application.
  'applied-by-hand',
  // A file, a folder or a unit's name belongs to something else.
  'place-taken',
  // The folder would give an object another namespace or name.
  'place-renames',
  // A file that must change cannot be edited safely.
  'file-not-editable',
  // The openCenter CLI regenerates the files that change.
  'layout-regenerated',
  // The engine cannot do what the method or the request needs.
  'engine-unsupported',
  // Flux runs with `--no-remote-bases`.
  'remote-bases-disabled',
  // Flux's multi-tenancy lockdown applies to a HelmRelease that we cannot see.
  'flux-lockdown',
  // The cluster's Flux is too old for a recipe's health rules.
  'flux-outdated',
  // A parent's patch replaces a Kustomization's own patches.
  'patches-replaced',
  // Git does not show the key that decrypts a Secret.
  'decryption-key-needed',
  // The engine does not wait for what comes first.
  'order-not-guaranteed',
  // The AppProject does not allow an Application, and cannot be extended.
  'project-forbids',
  // An object to remove shares its manifest with one that stays.
  'manifest-shared',

  // --- The repository, and the checks of a change ---
  // The repository holds no entry point of Flux or Argo CD.
  'no-clusters',
  // A configured cluster was not detected, or its path does not exist.
  'cluster-not-found',
  // A folder looks like an entry point, and has no witness.
  'cluster-unproven',
  // The live cluster does not apply what Git or the config says.
  'cluster-contradicts',
  // Detection had to choose, and a setting would settle it.
  'detection-unsure',
  // The manifests name their repository by a placeholder.
  'placeholder-url',
  // The engine follows another branch or a tag.
  'other-revision',
  // A kustomization or a unit names a path that does not exist.
  'path-missing',
  // A file that a build reads is not valid YAML, or not a manifest.
  'file-unreadable',
  // A kustomization includes itself, a patch fails, or a build is too large.
  'build-fails',
  // Part of the repository is rendered by something that we cannot run.
  'not-followed',
  // No cluster would apply a new file.
  'file-not-reached',
  // A file that stays would no longer be applied.
  'file-dropped',
  // An object would be applied twice.
  'owned-twice',
  // A `dependsOn` names no Kustomization, or one that cannot become ready.
  'dependency-missing',
  // Kustomizations would wait for each other.
  'dependency-cycle',
  // A `sourceRef` names no source.
  'source-missing',
  // Nothing provides the CRD of a custom resource.
  'crd-missing',
  // A custom resource does not wait for what provides its CRD.
  'crd-not-awaited',
  // An OLM bundle holds CRDs that another program on the cluster uses.
  'crd-shared',
  // Nothing creates an object's namespace in time.
  'namespace-missing',
  // A Secret would be committed in clear.
  'secret-in-clear',
  // An encrypted Secret is applied by a unit that does not decrypt.
  'secret-not-decrypted',
  // Flux would substitute `${...}` in a new value.
  'text-substituted',
  // No CRD was found to validate a custom resource against.
  'schema-unavailable',
  // The change reaches several clusters through a folder that they share.
  'shared-folder',
  // A manifest asks for storage that the cluster's limits do not allow.
  'storage-not-allowed',
  // Pruning would delete an object that holds data.
  'data-unprotected',
  // A Kustomization can be Ready while its workload is broken.
  'health-not-gated',

  // --- A resource against its CRD ---
  // The CRD does not serve the resource's kind in its API version.
  'version-not-served',
  // The CRD marks the resource's API version as deprecated.
  'version-deprecated',
  // The schema has no such field.
  'unknown-field',
  // A required field is missing.
  'missing-field',
  // A value is not of the schema's type.
  'wrong-type',
  // A value is outside the schema's choices, bounds, pattern or format.
  'invalid-value',
  // A list that is a set or a map holds an item or a key twice.
  'duplicate-item',
  // A name, label, annotation or finalizer breaks Kubernetes' own rules.
  'invalid-metadata',
  // One of the CRD's CEL rules does not hold.
  'rule-failed',
  // One of the CRD's rules or patterns could not be run here.
  'rule-not-checked',

  // --- Changing, connecting, promoting and removing a workload ---
  // A field changed in Git after the form was opened.
  'changed-meanwhile',
  // A patch or a variable sets the value, and cannot be edited for it.
  'value-overridden',
  // The change would also reach a cluster that was not asked for.
  'cluster-not-asked',
  // What holds data leaves Git, and stays in the cluster.
  'data-kept',
  // The change destroys data, or prepares for that.
  'data-destroyed',
  // What an operator deletes and leaves when a part that holds no data goes.
  'operator-deletes',
  // The cluster does not yet show the prune protection that Git has.
  'protection-not-applied',
  // Another unit or workload needs what is being removed.
  'still-needed',
  // An app's variables must be added or removed by hand.
  'app-not-edited',
  // What an app gets or loses, where that may not be what was meant.
  'app-connected',
  // An app already has a variable of that name.
  'variable-in-use',
  // A workload's Secret is not in its app's namespace.
  'secret-elsewhere',
  // A network policy keeps an app from its workload.
  'network-closed',
  // A promotion leaves out something that the target may need.
  'not-promoted',
  // What is promoted is not known to be healthy on its source.
  'source-unhealthy',

  // --- Upgrading and removing an operator ---
  // A workload does not fit the operator's new version.
  'workload-incompatible',
  // The CRDs hold objects in an API version that the new version drops.
  'upgrade-step-needed',
  // Some of an upgrade's checks could not be made.
  'upgrade-unchecked',
  // The backend proposed the upgrade, as the config asks.
  'upgrade-proposed',
  // The method cannot make that change of version.
  'upgrade-unsupported',
  // The operator goes, or may go, to an older version.
  'rollback',
  // A later chart runs with the values of an earlier tag of the base repository.
  'chart-ahead-of-base',
  // One cluster gets a patch or a copy, so that those which share its base stay.
  'cluster-patched',
  // What an uninstall leaves in the cluster.
  'left-in-cluster',
  // The change also corrects what an earlier release wrote, or could not.
  'mended',

  // --- Secrets and pull requests ---
  // A path to write is a link, lies in a submodule, or is not UTF-8 text.
  'path-not-writable',
  // The backend has no `sops` program.
  'sops-missing',
  // No `.sops.yaml`, or none of its rules, covers the Secret's file.
  'sops-no-rule',
  // `sops` could not encrypt, such as with a malformed or unreachable key.
  'sops-failed',
  // The rule would leave a value of the Secret readable.
  'sops-leaves-clear',
  // The rule would encrypt `apiVersion`, `kind` or `metadata`.
  'sops-hides-identity',
  // Neither the config nor Git has the cluster's Sealed Secrets certificate.
  'sealing-certificate-missing',
  // The backend has no `kubeseal` program.
  'kubeseal-missing',
  // `kubeseal` could not seal, such as with an expired certificate.
  'kubeseal-failed',
  // A scaffolder secret that the request names has no value.
  'secret-not-supplied',
  // An encrypted file in Git or in the open pull request was left as it is.
  'secret-kept',
  // The open pull request was opened by someone else, or for another base.
  'pull-request-not-yours',
  // An open pull request touches the same subject.
  'pull-request-open',
  // The request took the place of values in its open pull request.
  'pull-request-replaced',
  // It is not known whether an open pull request touches the same subject.
  'pull-request-unread',
  // Nothing is left to change, but a pull request for the request is open.
  'pull-request-obsolete',
  // A reviewer changed a file that the refresh must rewrite.
  'reviewer-conflict',
  // The request's branch holds other people's work that no pull request keeps.
  'branch-in-use',
  // The open pull request would bring back commits that left the base.
  'base-rewritten',
  // A reviewer merged a branch other than the base into the open pull request.
  'other-branch-merged',
  // The host did not take a label.
  'label-refused',
  // The host did not take a reviewer.
  'reviewer-refused',

  // --- Permissions, repositories and the catalog ---
  // The permission policy does not let the requester do this.
  'not-allowed',
  // Nothing shows whether a developer's namespace is another team's.
  'namespace-unproven',
  // Two repositories each have a cluster of that name.
  'cluster-ambiguous',
  // The clusters of one pull request belong to several repositories.
  'clusters-span-repositories',
  // The repository that may hold the cluster could not be read.
  'repository-unreadable',
  // The Git host is down, so the preview is of the last commit that was read.
  'repository-stale',
  // The catalog has no such owner, System or Component.
  'entity-unknown',
  // A module's own check finds fault with the change, or could not run.
  'custom-check',
] as const;

/**
 * The kind of a finding.
 *
 * @public
 */
export type FindingCode = (typeof FINDING_CODES)[number];
