import { isEmpty, isEqual } from 'lodash';
import { error, Refusal } from '../base/findings';
import { ENGINES } from '../engines/engines';
import { StageFolder } from '../engines/stageFolder';
import { StageFile } from '../methods/stage';
import { joinPath, nameOf, parentOf } from '../repository/paths';
import { Unit } from '../repository/types';
import { needsDecryption } from '../secrets/providers';
import { appendValue } from '../yaml/editYaml';
import { addKustomizeResource } from '../yaml/kustomizeResources';
import { writeYaml } from '../yaml/writeYaml';
import { sameObject } from './addDocument';
import { Draft, taken } from './Draft';
import { kustomizationIn } from './paths';
import { applierOf, register, unreached } from './register';
import { Placement } from './types';

/** Gives a folder its kustomization file. */
export function createIndex(
  draft: Draft,
  directory: string,
  fields: Record<string, unknown>,
): void {
  // Kustomize refuses a folder with two, so one under another name is in the way.
  const path =
    kustomizationIn(draft.snapshot, directory) ??
    joinPath(directory, 'kustomization.yaml');
  draft.create(path, [
    {
      apiVersion: 'kustomize.config.k8s.io/v1beta1',
      kind: 'Kustomization',
      ...fields,
    },
  ]);
}

/** Whether a file may be written at a path. An encrypted one cannot be compared, so it may replace the same Secret. */
function fits(draft: Draft, path: string, file: StageFile): boolean {
  const documents = draft.snapshot.yaml(path)?.documents;
  return file.encrypt && documents
    ? documents.length === 1 && sameObject(documents[0], file.objects[0])
    : draft.accepts(path, file.objects);
}

function writeFile(draft: Draft, path: string, file: StageFile): void {
  draft.expected.push(...file.objects);
  if (file.encrypt && fits(draft, path, file)) {
    draft.write(path, writeYaml(file.objects));
    draft.encrypted[path] = file.encrypt;
    if (needsDecryption(file)) {
      draft.toDecrypt.push(path);
    }
  } else {
    draft.create(path, file.objects);
  }
}

function writeData(draft: Draft, directory: string, folder: StageFolder): void {
  for (const [name, value] of Object.entries(folder.data ?? {})) {
    draft.create(joinPath(directory, name), [value]);
  }
}

/** Writes a folder that is the stage's alone, and lists it nowhere. With `extend`, its kustomization file may be there already. */
export function writeFolder(
  draft: Draft,
  directory: string,
  folder: StageFolder,
  extend = false,
): void {
  const index = kustomizationIn(draft.snapshot, directory);
  if (!index && draft.snapshot.isDirectory(directory)) {
    throw taken(`The folder \`${directory}\``, directory);
  }
  const { metadata, resources = [], ...fields } = folder.kustomization ?? {};
  const names = folder.files.map(file => file.name);
  if (index && extend) {
    draft.edit(index, text =>
      names.reduce((list, name) => addKustomizeResource(list, name), text),
    );
  } else {
    const listed = [...resources, ...names];
    createIndex(draft, directory, {
      ...(metadata && { metadata }),
      ...((listed.length > 0 || isEmpty(fields)) && { resources: listed }),
      ...fields,
    });
  }
  folder.files.forEach(file =>
    writeFile(draft, joinPath(directory, file.name), file),
  );
  writeData(draft, directory, folder);
}

function addGenerators(draft: Draft, directory: string, folder: StageFolder) {
  const { secretGenerator = [], ...others } = folder.kustomization ?? {};
  const index = kustomizationIn(draft.snapshot, directory);
  if (!isEmpty(others) || (!index && secretGenerator.length > 0)) {
    throw new Refusal(
      error(
        'place-taken',
        `This needs a kustomization file of its own, so it cannot share \`${directory}\`.`,
        "Set the cluster's `layout` to a folder that no other unit applies.",
        { path: directory },
      ),
    );
  }
  for (const generator of secretGenerator) {
    const present = draft
      .document({ path: index!, document: 0 })
      ?.secretGenerator?.find(
        (other: { name: string }) => other.name === generator.name,
      );
    if (!present) {
      draft.edit(index!, text =>
        appendValue(text, 0, '/secretGenerator', generator),
      );
    } else if (!isEqual(present.files, generator.files)) {
      throw taken(`The generator \`${generator.name}\``, index);
    }
  }
}

/** Adds files to a folder that others use, under longer names where need be. */
function addToFolder(
  draft: Draft,
  directory: string,
  folder: StageFolder,
  qualifier: string,
): void {
  addGenerators(draft, directory, folder);
  writeData(draft, directory, folder);
  for (const file of folder.files) {
    const plain = joinPath(directory, file.name);
    const qualified = joinPath(
      parentOf(plain),
      `${qualifier}-${nameOf(plain)}`,
    );
    const path =
      [plain, qualified].find(candidate => fits(draft, candidate, file)) ??
      plain;
    writeFile(draft, path, file);
    register(draft, path);
  }
}

/** Puts a stage where a unit that is already there applies it, and gives that unit. */
export function fillFolder(
  draft: Draft,
  { directory, name, shared }: Placement,
  folder: StageFolder,
): Unit {
  const host = applierOf(draft, directory);
  if (!host) {
    throw unreached(draft.cluster, directory);
  }
  const takesOnlyManifests =
    !ENGINES[host.engine].buildsSubfolders &&
    !kustomizationIn(draft.snapshot, host.directory ?? '');
  if (shared || takesOnlyManifests) {
    addToFolder(draft, directory, folder, name);
  } else {
    writeFolder(draft, directory, folder);
    register(draft, directory);
  }
  return host;
}
