import { useRecipes } from '../api/useBackend';
import { Waiting } from '../controls/Waiting';
import { Overrides } from '../overrides/Overrides';
import { RequestProps } from '../request/DraftRequest';
import { InstallOptionsField } from './InstallOptionsField';
import { ownSettings } from './ownSettings';

export function InstallSettings(props: RequestProps) {
  const recipes = useRecipes();
  if (!recipes.value) {
    return <Waiting answer={recipes} />;
  }
  const recipe = recipes.value.items.find(
    ({ name }) => name === props.request.operator,
  );
  const { field, value, onChange } = ownSettings(props);
  return (
    <>
      <InstallOptionsField
        recipe={recipe}
        field={field}
        value={value}
        onChange={onChange}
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
