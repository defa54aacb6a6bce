import FormHelperText from '@material-ui/core/FormHelperText';
import { Finding } from '@operator-onboarding/backstage-plugin-operators-common';
import { uniq } from 'lodash';
import { CodeSpans } from '../../components/CodeSpans';
import { FULL_ROW } from './FieldGrid';
import { RelatedLink } from './RelatedLink';

/** The errors as one text. A fault that several clusters share is told once. */
export const textOf = (errors: Finding[]): string =>
  uniq(errors.map(({ message, remedy }) => `${message} ${remedy}`)).join(' ');

/** The errors of a group, which has no input to show them. */
export function ErrorText({ errors }: { errors: Finding[] }) {
  return errors.length === 0 ? null : (
    <FormHelperText error role="alert" style={FULL_ROW}>
      <CodeSpans text={textOf(errors)} />
      <RelatedLink findings={errors} />
    </FormHelperText>
  );
}
