export const CHECK_CODES = [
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
] as const;
