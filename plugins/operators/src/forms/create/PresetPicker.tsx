import { useText } from '../../useText';
import { useRecipes } from '../api/useBackend';
import { FULL_ROW } from '../controls/FieldGrid';
import { optionsOf } from '../controls/options';
import { Picker } from '../controls/Picker';
import { RequestProps } from '../request/DraftRequest';

const OF_ANOTHER_PRESET = {
  values: undefined,
  overrides: undefined,
  secrets: undefined,
  parent: undefined,
  install: undefined,
  connect: undefined,
};

/** Every preset of every recipe or, for a restore, those that can do one. */
export function PresetPicker({ request, update }: RequestProps) {
  const t = useText();
  const answer = useRecipes();
  const { restore = 'none' } = request.values ?? {};
  const restores = restore !== 'none';
  return (
    <div style={FULL_ROW}>
      <Picker
        required
        field="preset"
        label={t('forms.labels.preset')}
        {...optionsOf(answer, recipes =>
          recipes.flatMap(({ presets }) =>
            presets
              .filter(each => each.restore || !restores)
              .map(({ id, title, description }) => ({
                value: id,
                label: title,
                detail: description,
              })),
          ),
        )}
        value={request.preset}
        onChange={preset =>
          update({
            ...OF_ANOTHER_PRESET,
            preset,
            values: restores ? { restore } : undefined,
          })
        }
      />
    </div>
  );
}
