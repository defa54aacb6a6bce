import { omit } from 'lodash';
import { useEffect } from 'react';
import { useText } from '../../useText';
import { useRecipes } from '../api/useBackend';
import { NamespacePicker } from '../controls/clusterPickers';
import { Fold } from '../controls/Fold';
import { TextInput } from '../controls/TextInput';
import { Waiting } from '../controls/Waiting';
import { ClustersPicker } from '../request/ClustersPicker';
import { RequestProps } from '../request/DraftRequest';
import { EntityPicker, OwnerPicker } from '../request/ownership';
import { Placement } from '../request/Placement';
import { WorkloadPicker } from '../request/WorkloadPicker';
import { useComponentDefaults } from './useComponentDefaults';

/** Where a new workload goes, what it is called and who owns it. */
export function CreateTarget(props: RequestProps) {
  const t = useText();
  const { request, update } = props;
  const recipes = useRecipes();
  const preset = recipes.value?.items
    .flatMap(each => each.presets)
    .find(({ id }) => id === request.preset);
  const joins = preset?.parent;
  const signsIn = preset?.connectable;
  useComponentDefaults(
    recipes.value && !joins ? request.component : undefined,
    props,
  );

  // A part goes where the workload that it joins is, whatever was typed for another preset.
  useEffect(() => {
    if (joins) {
      update({
        namespace: undefined,
        ...(!signsIn && { component: undefined, connect: undefined }),
        placement: undefined,
        owner: undefined,
        system: undefined,
      });
    }
  }, [joins, signsIn, update]);

  if (!recipes.value) {
    return <Waiting answer={recipes} />;
  }
  const name = (
    <TextInput
      required
      field="name"
      label={t('forms.labels.name')}
      help={t('forms.help.name')}
      value={request.name}
      onChange={text => update({ name: text?.trim() })}
    />
  );
  const appPicker = (help: string) => (
    <EntityPicker
      field="component"
      help={help}
      request={request}
      update={fields =>
        update({
          ...fields,
          connect: request.connect && omit(request.connect, 'containers'),
        })
      }
    />
  );
  if (joins) {
    return (
      <>
        <WorkloadPicker {...props} field="parent" kind={joins} />
        {name}
        {signsIn && appPicker(t('forms.connect.asUser'))}
      </>
    );
  }
  return (
    <>
      <ClustersPicker {...props} />
      {!request.manifests && name}
      {preset?.namespaced !== false && (
        <NamespacePicker
          field="namespace"
          label={t('forms.labels.namespace')}
          help={request.manifests && t('forms.help.manifestsNamespace')}
          required={!request.manifests && !request.component}
          value={request.namespace}
          onChange={namespace => update({ namespace })}
        />
      )}
      <OwnerPicker {...props} />
      <Placement {...props} />
      <Fold
        title={t('forms.create.catalogLinks')}
        fields={['system', 'component']}
        initiallyOpen={Boolean(request.system ?? request.component)}
      >
        <EntityPicker {...props} field="system" />
        {appPicker(t('forms.help.component'))}
      </Fold>
    </>
  );
}
