import {
  ANNOTATIONS,
  CreateRequest,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { compact } from 'lodash';
import { error, isError, Refusal, warning } from '../../base/findings';
import { sameKind, withAnnotations } from '../../base/objects';
import { Workload } from '../../inventory/types';
import { renderPreset } from '../../recipes/renderPreset';
import { Preset } from '../../recipes/types';
import { didYouMean } from '../../schema/didYouMean';
import { existingSecretNames, secretFile } from '../../secrets/providers';
import { settingsOf, Target } from '../Target';
import { valuesOn } from '../withOverrides';
import { manifestsOf } from '../workloads';
import { Blueprint } from './Blueprint';
import { planRestore } from './planRestore';

function missing(field: string, preset: Preset): Refusal {
  return new Refusal(
    error(
      'request-invalid',
      `The ${preset.title} needs a ${field}.`,
      `Set \`${field}\`.`,
      { field },
    ),
  );
}

function checkParent(preset: Preset, parent: Workload | undefined): void {
  if (preset.parent && !parent) {
    throw missing('parent', preset);
  }
  if (parent && !(preset.parent && sameKind(preset.parent, parent.ref))) {
    throw new Refusal(
      error(
        'request-invalid',
        `The ${preset.title} cannot join a ${parent.ref.kind}.`,
        preset.parent ? `Name a ${preset.parent.kind}.` : 'Leave `parent` out.',
        { field: 'parent' },
      ),
    );
  }
}

export function fromPreset(
  target: Target,
  request: CreateRequest,
  home: { namespace?: string; parent?: Workload },
): Blueprint {
  const found = target.recipes.preset(request.preset ?? '');
  if (!found) {
    const ids = target.recipes.all.flatMap(recipe =>
      recipe.presets.map(({ id }) => id),
    );
    const meant = didYouMean(request.preset ?? '', ids);
    throw new Refusal(
      error(
        'preset-unknown',
        request.preset
          ? `No recipe has the preset \`${request.preset}\`.`
          : 'The request has neither a preset nor manifests.',
        meant
          ? `Did you mean \`${meant}\`?`
          : `Choose one of ${ids.join(', ')}.`,
        { field: 'preset' },
      ),
    );
  }
  const { recipe, preset } = found;
  const { name, secrets: sources = {} } = request;
  const { parent } = home;
  checkParent(preset, parent);
  const namespaced =
    target.recipes.kind(preset.primary)?.kind.scope !== 'Cluster';
  const namespace = namespaced ? home.namespace : undefined;
  if (!name || (namespaced && !namespace)) {
    throw missing(name ? 'namespace' : 'name', preset);
  }
  return {
    title: preset.title,
    name,
    namespace,
    kind: preset.primary,
    recipe,
    chosenBy: 'preset',
    render(operatorVersion) {
      const asked = {
        name,
        namespace,
        recipe,
        ...valuesOn(target.name, request, preset),
      };
      const { preset: toRender, ...restore } = planRestore(
        target,
        preset,
        asked,
      );
      const { manifests, secrets, findings } = renderPreset(toRender, {
        ...asked,
        ...restore,
        operatorVersion,
        cluster: settingsOf(target),
        secretNames: existingSecretNames(sources),
        parent: parent && manifestsOf(parent),
      });
      if (findings.some(isError)) {
        throw new Refusal(...findings);
      }
      const unused = Object.keys(sources).filter(
        key => !secrets.some(({ slot }) => slot.name === key),
      );
      target.report(
        ...findings,
        ...unused.map(key =>
          warning(
            'setting-unsupported',
            `With these values the ${preset.title} uses no secret \`${key}\`, so none is written.`,
            'Leave it out, or turn on the setting that needs it.',
            { field: `secrets.${key}` },
          ),
        ),
      );
      return compact([
        ...manifests.map(({ file, object }, index) => ({
          name: file,
          objects: [
            index === 0
              ? withAnnotations(object, { [ANNOTATIONS.preset]: preset.id })
              : object,
          ],
        })),
        ...secrets.map(({ slot, secretName }) =>
          secretFile(
            target,
            slot,
            { name: secretName, namespace },
            sources[slot.name],
          ),
        ),
      ]);
    },
  };
}
