export const SCHEMA_CODES = [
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
] as const;
