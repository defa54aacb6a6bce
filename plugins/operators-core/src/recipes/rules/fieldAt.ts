import { JsonObject } from '@backstage/types';
import { KubernetesObject } from '@operator-onboarding/backstage-plugin-operators-common';
import { overlap } from '../../yaml/pointer';
import { itemsOf } from '../presets/fields';
import { pointerIn, splitPlace } from '../presets/places';
import { PresetReader } from '../presets/PresetReader';
import { Fields } from '../presets/types';
import { Preset, Recipe, WorkloadObjects } from '../types';

/**
 * The field of a form that sets a place in one of a workload's manifests, such
 * as `values.topics.0.replicas`. `given` holds the values of the request.
 */
export function fieldAt(
  { preset, recipe }: { preset: Preset; recipe: Recipe },
  workload: WorkloadObjects,
  { object, pointer }: { object: KubernetesObject; pointer: string },
  given: JsonObject,
): string | undefined {
  const reader = new PresetReader(preset, recipe, workload);
  const keyAmong = (fields: Fields, home: string, id: string) => {
    const related = Object.keys(fields).filter(key => {
      const { sets, foundAt = [] } = fields[key];
      return [...sets, ...foundAt].map(splitPlace).some(place => {
        const at = pointerIn(object, place.path);
        return (place.manifest ?? home) === id && overlap(pointer, at);
      });
    });
    const asked = related.filter(key => key in given);
    return [related, asked].find(keys => keys.length === 1)?.[0];
  };
  const current = reader.values();
  for (const manifest of preset.manifests) {
    const { id, forEach } = manifest;
    if (forEach) {
      const index = itemsOf(given[forEach] ?? current[forEach]).findIndex(
        ({ name }) => reader.objectFor(manifest, String(name)) === object,
      );
      if (index >= 0) {
        const key =
          pointer === '/metadata/name'
            ? 'name'
            : keyAmong(preset.fields[forEach].items!, id, id);
        return `values.${forEach}.${index}${key ? `.${key}` : ''}`;
      }
    } else if (reader.objectFor(manifest) === object) {
      const key = keyAmong(preset.fields, preset.manifests[0].id, id);
      return key && `values.${key}`;
    }
  }
  return undefined;
}
