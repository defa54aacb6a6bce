import { JsonObject } from '@backstage/types';
import { RecipeChoice } from '@operator-onboarding/backstage-plugin-operators-common';
import { pick } from 'lodash';
import { useMethods, useRecipes } from '../api/useBackend';
import { Waiting } from '../controls/Waiting';
import { mapOverrides } from '../overrides/mapOverrides';
import { Overrides } from '../overrides/Overrides';
import { RequestProps } from '../request/DraftRequest';
import { InstallOptionsField } from './InstallOptionsField';
import { ownSettings } from './ownSettings';
import { installFields } from './settingsSchema';

function RecipeSettings({
  recipe,
  ...props
}: RequestProps & { recipe?: RecipeChoice }) {
  const { request, update } = props;
  const methods = useMethods(recipe).value?.items ?? [];
  const { field, value, onChange } = ownSettings(props);
  /** A cluster with no method of its own keeps what the new shared one takes. */
  const onShared = (settings?: JsonObject) => {
    onChange(settings);
    if (settings?.method !== request.method) {
      const fields = installFields(methods, settings?.method);
      update({
        overrides: mapOverrides(request.overrides, own =>
          own.method ? own : (pick(own, fields) as JsonObject),
        ),
      });
    }
  };
  return (
    <>
      <InstallOptionsField
        recipe={recipe}
        field={field}
        value={value}
        onChange={onShared}
      />
      <Overrides {...props}>
        {({ cluster: _, ...override }) => (
          <InstallOptionsField
            {...override}
            recipe={recipe}
            inherited={value}
          />
        )}
      </Overrides>
    </>
  );
}

export function InstallSettings(props: RequestProps) {
  const recipes = useRecipes();
  if (!recipes.value) {
    return <Waiting answer={recipes} />;
  }
  const recipe = recipes.value.items.find(
    ({ name }) => name === props.request.operator,
  );
  return <RecipeSettings {...props} recipe={recipe} />;
}
