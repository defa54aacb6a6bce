import { JsonObject } from '@backstage/types';
import { isEmpty, omit, pick, pickBy } from 'lodash';
import { useText } from '../../useText';
import { Fold } from '../controls/Fold';
import { ErrorsOf } from '../controls/FormScope';
import { RequestProps } from '../request/DraftRequest';
import { patched } from '../schema/mergePatch';
import { Schema } from '../schema/Schema';
import { ValuesEditor } from '../schema/ValuesEditor';

interface Props extends RequestProps {
  kind: string;
  schema: Schema;
  /** The resource's top-level fields in Git. */
  inGit: JsonObject;
}

/** Every field of the resource behind a preset. The request holds them only once one is edited. */
export function ResourceFields({
  kind,
  schema,
  inGit,
  request,
  update,
}: Props) {
  const t = useText();
  const { values = {}, previous = {} } = request;
  const keys = Object.keys(inGit);
  const fields = keys.map(key => `values.${key}`);
  const own = pick(values, keys);
  // Until there is a `previous` to compare with, the values are a merge patch.
  const value = isEmpty(pick(previous, keys)) ? patched(inGit, own) : own;
  return (
    <Fold
      title={t('forms.dayTwo.allFields', { kind })}
      help={t('forms.dayTwo.allFieldsHelp')}
      fields={fields}
      initiallyOpen={!isEmpty(own)}
    >
      <ErrorsOf fields={fields}>
        <ValuesEditor
          literal
          schema={{
            ...schema,
            properties: pickBy(schema.properties, (_, key) => key in inGit),
          }}
          value={value as JsonObject}
          onChange={changed =>
            update({
              previous: { ...inGit, ...previous },
              values: { ...omit(values, keys), ...changed },
            })
          }
        />
      </ErrorsOf>
    </Fold>
  );
}
