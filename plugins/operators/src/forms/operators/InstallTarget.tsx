import { useState } from 'react';
import { useText } from '../../useText';
import { useRecipes } from '../api/useBackend';
import { optionsOf } from '../controls/options';
import { Picker } from '../controls/Picker';
import { TextInput } from '../controls/TextInput';
import { ClustersPicker } from '../request/ClustersPicker';
import { RequestProps } from '../request/DraftRequest';
import { EntityPicker, OwnerPicker } from '../request/ownership';
import { Placement } from '../request/Placement';
import { ownSettings } from './ownSettings';

/** No operator can have this name. */
const OTHER = '*';

/** Which operator to install, and where. */
export function InstallTarget(props: RequestProps) {
  const t = useText();
  const { request, update } = props;
  const answer = useRecipes();
  const recipe = answer.value?.items.find(
    ({ name }) => name === request.operator,
  );
  const [choseOther, setChoseOther] = useState(false);
  const isOther =
    choseOther || Boolean(answer.value && request.operator && !recipe);

  function choose(chosen: string | undefined) {
    setChoseOther(chosen === OTHER);
    update({
      ...ownSettings(props).cleared,
      operator: chosen === OTHER ? undefined : chosen,
    });
  }

  return (
    <>
      <Picker
        required
        field={isOther ? 'recipe' : 'operator'}
        label={t('forms.labels.operator')}
        help={
          recipe?.requires.length
            ? t('forms.operators.requires', {
                names: recipe.requires.join(', '),
              })
            : recipe?.description
        }
        {...optionsOf(answer, recipes => [
          ...recipes.map(({ name, title, description }) => ({
            value: name,
            label: title,
            detail: description,
          })),
          {
            value: OTHER,
            label: t('forms.operators.other'),
            detail: t('forms.operators.otherDetail'),
          },
        ])}
        value={isOther ? OTHER : request.operator}
        onChange={choose}
      />
      {isOther && (
        <TextInput
          required
          field="operator"
          label={t('forms.operators.otherName')}
          help={t('forms.help.name')}
          value={request.operator}
          onChange={name => {
            setChoseOther(true);
            update({ operator: name?.trim() });
          }}
        />
      )}
      <ClustersPicker {...props} />
      <OwnerPicker {...props} />
      <EntityPicker {...props} field="system" />
      <Placement {...props} />
    </>
  );
}
