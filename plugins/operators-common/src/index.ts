/**
 * The API client, types, annotations and permissions that the Operator
 * Onboarding packages share.
 *
 * @packageDocumentation
 */

export * from './annotations';
export * from './api';
export * from './entityNames';
export * from './findingCodes';
export * from './findings';
export * from './forms';
export * from './health';
export * from './kubernetes';
export * from './manifests';
export * from './permissions';
export * from './preview';
export * from './promotion';
export * from './progress';
export * from './requests';
