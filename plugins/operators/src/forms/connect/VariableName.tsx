import Box from '@material-ui/core/Box';
import Checkbox from '@material-ui/core/Checkbox';
import { ConnectChoices } from '@operator-onboarding/backstage-plugin-operators-common';
import { useRef } from 'react';
import { useText } from '../../useText';
import { TextInput } from '../controls/TextInput';

interface Props {
  field: string;
  variable: ConnectChoices['variables'][number];
  /** Absent while the planner's choice stands. */
  value?: string | false;
  onChange(value: string | false | undefined): void;
}

/** What one variable is called, or that it is left out. */
export function VariableName({ field, variable, value, onChange }: Props) {
  const t = useText();
  const { id, title } = variable;
  const name = value ?? variable.name ?? false;
  const last = useRef(id);
  last.current = name || last.current;
  return (
    <Box display="flex" alignItems="flex-start" gridGap={4} ml="-11px">
      <Checkbox
        color="primary"
        checked={name !== false}
        onChange={(_, on) => onChange(on && last.current)}
        inputProps={{ 'aria-label': t('forms.connect.include', { title }) }}
      />
      <TextInput
        field={field}
        label={title}
        inputProps={{ disabled: name === false }}
        value={name || ''}
        onChange={text => onChange(text?.trim())}
      />
    </Box>
  );
}
