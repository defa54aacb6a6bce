import { JsonObject } from '@backstage/types';
import {
  KindChoice,
  KindSchema,
  KubernetesObject,
  refOf,
  withoutServerFields,
} from '@operator-onboarding/backstage-plugin-operators-common';
import { omit } from 'lodash';
import { useEffect, useMemo, useState } from 'react';
import { Translate, useText } from '../../useText';
import { useBackend } from '../api/useBackend';
import { useFormScope } from '../controls/FormScope';
import { optionsOf } from '../controls/options';
import { Picker } from '../controls/Picker';
import { Select } from '../controls/Select';
import { Waiting } from '../controls/Waiting';
import { ObjectField } from '../schema/ObjectField';
import { resourceSchema, Schema, TEXT_MAP } from '../schema/Schema';
import { useStableCallback } from '../useStableCallback';

interface Props {
  field: string;
  value?: KubernetesObject;
  onChange(value: KubernetesObject | undefined): void;
}

const idOf = ({ kind, group }: { kind: string; group: string }) =>
  `${kind}.${group}`;

const blank = (
  { group, version, kind }: KindChoice,
  name = '',
): KubernetesObject => ({
  apiVersion: `${group}/${version}`,
  kind,
  metadata: { name },
});

/** A new resource, empty or from one of the operator's examples. The example's namespace is dropped. */
function startFrom(
  kind: KindSchema,
  example: number | undefined,
  name?: string,
): KubernetesObject {
  if (example === undefined) {
    return blank(kind, name);
  }
  const { metadata, ...manifest } = withoutServerFields(kind.examples[example]);
  return {
    ...manifest,
    metadata: { ...omit(metadata, 'namespace'), name: name || metadata.name },
  } as KubernetesObject;
}

/** Adds the name, labels and annotations, which a CRD's schema does not describe. */
function withMetadata(
  { properties, required = [] }: Schema,
  t: Translate,
): Schema {
  const name = { type: 'string', description: t('forms.help.name') };
  const metadata = {
    required: ['name'],
    properties: { name, labels: TEXT_MAP, annotations: TEXT_MAP },
  };
  return {
    properties: { metadata, ...properties },
    required: ['metadata', ...required],
  };
}

function ResourceFields({
  kind,
  field,
  value,
  onChange,
}: Props & { kind: KindSchema; value: KubernetesObject }) {
  const t = useText();
  const schema = useMemo(
    () => withMetadata(resourceSchema(kind.schema), t),
    [kind, t],
  );
  const [example, setExample] = useState<number>();
  const { apiVersion, kind: kindName, metadata, ...fields } = value;
  const choose = useStableCallback((chosen?: number) => {
    setExample(chosen);
    onChange(startFrom(kind, chosen, metadata.name));
  });
  const [startsFromExample] = useState(
    kind.examples.length > 0 && Object.keys(fields).length === 0,
  );
  useEffect(() => {
    if (startsFromExample) {
      choose(0);
    }
  }, [startsFromExample, choose]);

  return (
    <>
      {kind.examples.length > 0 && (
        <Select
          field="example"
          label={t('forms.create.example')}
          help={t('forms.create.exampleHelp')}
          options={kind.examples.map((each, index) => ({
            value: index,
            label: each.metadata.name,
          }))}
          none={t('forms.create.noExample')}
          value={example}
          onChange={choose}
        />
      )}
      <ObjectField
        key={example}
        required
        literal
        field={field}
        schema={schema}
        value={{ metadata, ...fields } as JsonObject}
        onChange={changed =>
          onChange({
            apiVersion,
            kind: kindName,
            ...changed,
            metadata: { name: '', ...(changed?.metadata as JsonObject) },
          })
        }
      />
    </>
  );
}

/** A custom resource of any kind that the cluster serves, drawn from its CRD. */
export function ResourceForm(props: Props) {
  const t = useText();
  const { value, onChange } = props;
  const { cluster = '' } = useFormScope();
  const ref = value && refOf(value);
  const id = ref && idOf(ref);
  const kinds = useBackend(client => client.getKinds(cluster), [cluster]);
  const kind = useBackend(
    client => ref && client.getKind(cluster, ref),
    [cluster, id],
  );

  function chooseKind(chosen: string | undefined) {
    const choice = kinds.value?.items.find(each => idOf(each) === chosen);
    if (chosen !== id) {
      onChange(choice && blank(choice, value?.metadata.name));
    }
  }

  return (
    <>
      <Picker
        required
        field="kind"
        label={t('forms.create.kind')}
        help={t('forms.create.kindHelp')}
        {...optionsOf(kinds, items =>
          items.map(each => ({
            value: idOf(each),
            label: each.kind,
            detail: `${each.group}/${each.version}`,
          })),
        )}
        value={id}
        onChange={chooseKind}
      />
      {value &&
        (kind.value && idOf(kind.value) === id ? (
          <ResourceFields {...props} key={id} value={value} kind={kind.value} />
        ) : (
          <Waiting answer={kind} />
        ))}
    </>
  );
}
