import { JsonObject } from '@backstage/types';
import Alert from '@material-ui/lab/Alert';
import { useText } from '../../useText';
import { useBackend, useRecipes } from '../api/useBackend';
import { FULL_ROW } from '../controls/FieldGrid';
import { Fold } from '../controls/Fold';
import { InstallOptionsField } from '../operators/InstallOptionsField';
import { RequestProps } from '../request/DraftRequest';

/** Says that a workload brings its operator along, and lets the user choose how. */
export function MissingOperator({
  name,
  request,
  update,
}: RequestProps & { name: string }) {
  const t = useText();
  const recipe = useRecipes().value?.items.find(each => each.name === name);
  const missing = useBackend(
    async client => {
      const forms = await Promise.all(
        (request.clusters ?? []).map(cluster =>
          client.getPreset(request.preset!, { cluster }),
        ),
      );
      return request.clusters?.filter(
        (_, index) => !forms[index].operator.installed,
      );
    },
    [request.preset, request.clusters?.join()],
  ).value;
  if (!recipe || !missing?.length) {
    return null;
  }
  return (
    <>
      <Alert severity="info" role="status" style={FULL_ROW}>
        {t('forms.create.installs', {
          operator: recipe.title,
          clusters: missing.join(', '),
        })}
      </Alert>
      <Fold
        title={t('forms.create.howToInstall', { operator: recipe.title })}
        fields={['install']}
        initiallyOpen={request.install !== undefined}
      >
        <InstallOptionsField
          field="install"
          recipe={recipe}
          value={request.install as JsonObject}
          onChange={install => update({ install })}
        />
      </Fold>
    </>
  );
}
