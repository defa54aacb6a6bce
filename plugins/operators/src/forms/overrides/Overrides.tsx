import { JsonObject } from '@backstage/types';
import { isEmpty } from 'lodash';
import { ReactNode, useState } from 'react';
import { useText } from '../../useText';
import { FieldGrid } from '../controls/FieldGrid';
import { Fold } from '../controls/Fold';
import { FormScopeContext, useFormScope } from '../controls/FormScope';
import { RequestProps } from '../request/DraftRequest';
import { withEntry } from '../schema/Schema';

export interface OverrideProps {
  cluster: string;
  field: string;
  value?: JsonObject;
  onChange(value: JsonObject | undefined): void;
}

/** A fold for each of several clusters, for what differs there. A lone cluster keeps its fold if it has overrides. */
export function Overrides({
  request,
  update,
  children,
}: RequestProps & { children(props: OverrideProps): ReactNode }) {
  const t = useText();
  const scope = useFormScope();
  const { clusters = [], overrides } = request;
  const [hadOverrides] = useState(!isEmpty(overrides));
  return (
    <>
      {(clusters.length > 1 || hadOverrides) &&
        clusters.map(cluster => {
          const field = `overrides.${cluster}`;
          const value = overrides?.[cluster];
          return (
            <Fold
              key={cluster}
              title={t('forms.create.overrides', { cluster })}
              help={t('forms.overrides.help')}
              fields={[field]}
              initiallyOpen={!isEmpty(value)}
            >
              <FormScopeContext.Provider
                value={{ ...scope, cluster, overriding: true }}
              >
                <FieldGrid single>
                  {children({
                    cluster,
                    field,
                    value,
                    onChange: own =>
                      update({ overrides: withEntry(overrides, cluster, own) }),
                  })}
                </FieldGrid>
              </FormScopeContext.Provider>
            </Fold>
          );
        })}
    </>
  );
}
