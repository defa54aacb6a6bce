import { DEFAULT_NAMESPACE, parseEntityRef } from '@backstage/catalog-model';
import { useApi, useRouteRef } from '@backstage/core-plugin-api';
import { catalogApiRef } from '@backstage/plugin-catalog-react';
import useAsync from 'react-use/esm/useAsync';
import { templateRouteRef } from './routes';

type FormLink = (template: string, formData: object) => string;

/** Makes links to a template's form, filled in. Absent where the app has no route to the scaffolder. */
export function useFormLink(): FormLink | undefined {
  const templateLink = useRouteRef(templateRouteRef);
  return (
    templateLink &&
    ((template, formData) => {
      const { namespace, name: templateName } = parseEntityRef(template, {
        defaultKind: 'template',
      });
      const query = encodeURIComponent(JSON.stringify(formData));
      return `${templateLink({ namespace, templateName })}?formData=${query}`;
    })
  );
}

/** Those of the named templates that the catalog shows this user. */
export function useOfferedTemplates(names: string[]) {
  const catalog = useApi(catalogApiRef);
  const { value = [] } = useAsync(async () => {
    if (names.length === 0) return [];
    const { items } = await catalog.getEntitiesByRefs({
      entityRefs: names.map(name => `template:${DEFAULT_NAMESPACE}/${name}`),
      fields: ['metadata.name'],
    });
    return items.map(template => template?.metadata.name);
  }, [catalog, names.join()]);
  return value;
}
