import { JsonObject, JsonValue } from '@backstage/types';
import FormControlLabel from '@material-ui/core/FormControlLabel';
import ListItemText from '@material-ui/core/ListItemText';
import Radio from '@material-ui/core/Radio';
import RadioGroup from '@material-ui/core/RadioGroup';
import Typography from '@material-ui/core/Typography';
import { parseObjectRef } from '@operator-onboarding/backstage-plugin-operators-common';
import { difference, escapeRegExp } from 'lodash';
import { useId } from 'react';
import { useText } from '../../useText';
import { FULL_ROW } from '../controls/FieldGrid';
import { useFormScope } from '../controls/FormScope';
import { TextInput } from '../controls/TextInput';
import { FindingList } from '../preview/FindingList';
import { RequestProps } from '../request/DraftRequest';
import { itemsOf } from '../schema/Schema';

const CHOICES = ['keep', 'destroy'] as const;

/** Keeps the data, unless the user chooses otherwise and types the workload's name. */
export function DataChoice({
  title,
  request,
  update,
}: RequestProps & { title: string }) {
  const t = useText();
  const id = useId();
  const { aboutData = [] } = useFormScope();
  const name = parseObjectRef(request.workload ?? '')?.name;
  if (!name) {
    return null;
  }
  const destroys = request.destroyData !== undefined;
  const confirm = t('forms.dayTwo.confirm', { name });
  return (
    <>
      <div style={FULL_ROW}>
        <Typography id={id} variant="subtitle2" component="p">
          {title}
        </Typography>
        <RadioGroup
          aria-labelledby={id}
          value={destroys ? 'destroy' : 'keep'}
          onChange={(_, choice) =>
            update({ destroyData: choice === 'destroy' ? '' : undefined })
          }
        >
          {CHOICES.map(choice => (
            <FormControlLabel
              key={choice}
              value={choice}
              control={<Radio color="primary" />}
              label={
                <ListItemText
                  primary={t(`forms.dayTwo.${choice}`)}
                  secondary={t(`forms.dayTwo.${choice}Help`)}
                />
              }
            />
          ))}
        </RadioGroup>
      </div>
      {destroys && (
        <TextInput
          required
          field="destroyData"
          label={confirm}
          inputProps={{ pattern: escapeRegExp(name), title: confirm }}
          value={request.destroyData}
          onChange={(destroyData = '') => update({ destroyData })}
        />
      )}
      {aboutData.length > 0 && (
        <div style={FULL_ROW}>
          <FindingList findings={aboutData} />
        </div>
      )}
    </>
  );
}

const namesIn = (list?: JsonValue): string[] =>
  itemsOf(list).flatMap(({ name }) => (typeof name === 'string' ? name : []));

/** The names of the topics, pools and the like that an edit takes out. */
export const removedParts = (
  previous: JsonObject = {},
  values: JsonObject = {},
): string[] =>
  Object.entries(previous).flatMap(([key, list]) =>
    difference(namesIn(list), namesIn(values[key])),
  );
