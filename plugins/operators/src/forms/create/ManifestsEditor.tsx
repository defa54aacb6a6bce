import { JsonObject } from '@backstage/types';
import {
  isCustomResource,
  KubernetesObject,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { useText } from '../../useText';
import { FieldGrid } from '../controls/FieldGrid';
import { Hint } from '../controls/Hint';
import { RequestProps } from '../request/DraftRequest';
import { FormOrYaml } from '../schema/FormOrYaml';
import { YamlField } from '../yaml/YamlField';
import { ResourceForm } from './ResourceForm';

const ANY = {};

/** A request's manifests: the primary one as a form, or all as YAML. */
export function ManifestsEditor({ request, update }: RequestProps) {
  const t = useText();
  const { manifests = [] } = request;
  const index = manifests.findIndex(isCustomResource);
  const others = manifests.filter((_, at) => at !== index);
  const names = others
    .map(({ kind, metadata }) => `${kind} \`${metadata.name}\``)
    .join(', ');

  function setPrimary(primary: KubernetesObject | undefined) {
    const at = Math.max(index, 0);
    update({
      manifests: [
        ...others.slice(0, at),
        ...(primary ? [primary] : []),
        ...others.slice(at),
      ],
    });
  }

  return (
    <FormOrYaml
      initial={others.length > 0 ? 'yaml' : 'form'}
      form={
        <FieldGrid single>
          <ResourceForm
            field={`manifests.${Math.max(index, 0)}`}
            value={manifests[index]}
            onChange={setPrimary}
          />
          <Hint text={names && t('forms.create.others', { names })} />
        </FieldGrid>
      }
      yaml={
        <YamlField
          manifests
          field="manifests"
          label={t('forms.labels.manifests')}
          help={t('forms.yaml.paste')}
          schema={ANY}
          value={manifests as JsonObject[]}
          onChange={read => update({ manifests: read as KubernetesObject[] })}
        />
      }
    />
  );
}
