import { sameRef } from '../../base/objects';
import { unitOf } from '../flux/buildUnit';
import { textOf } from '../fields';
import { isFoothold } from '../foothold';
import { pathBelow, pathInSource } from '../paths';
import { Surroundings } from '../Surroundings';
import { DeclaredUnit } from '../types';
import { Candidate, rootOf, shallowFirst } from './roots';
import { asDeclared, Sighting } from './survey';

/**
 * Some owners bootstrap Flux alone, and apply each folder's own Kustomization
 * by hand. Beside a bootstrap that leads to other units, such a file may as
 * well be switched off, and one alone may be a sample.
 */
export function handAppliedUnits(
  bootstrap: Candidate,
  sightings: Sighting[],
  surroundings: Surroundings,
): DeclaredUnit[] | undefined {
  const selfApplying = shallowFirst(sightings).filter(({ object, path }) => {
    const folder = pathInSource(textOf(object.spec?.path));
    return folder && pathBelow(folder, path) !== undefined;
  });
  if (selfApplying.length < 2) {
    return undefined;
  }
  const { units, sources, reached } = rootOf(bootstrap, surroundings).cluster;
  const isBare = units.every(
    ({ parent, object }) => parent !== units[0] || isFoothold(object),
  );
  const found = selfApplying
    .filter(({ path }) => !reached.has(path))
    .map(asDeclared)
    .filter(each =>
      sources.some(({ ref }) => sameRef(ref, unitOf(each).sourceRef!)),
    );
  return isBare && found.length > 1 ? found : undefined;
}
