import Box from '@material-ui/core/Box';
import Typography from '@material-ui/core/Typography';
import { RolloutStep } from '@operator-onboarding/backstage-plugin-operators-common';
import { groupBy } from 'lodash';
import { CodeSpans } from '../../components/CodeSpans';
import { useText } from '../../useText';

const code = (name: string) => `\`${name}\``;

/** The order in which each cluster applies the change. */
export function Rollout({ steps }: { steps: RolloutStep[] }) {
  const t = useText();
  const clusters = Object.entries(groupBy(steps, 'cluster'));
  const unitOf = ({ unit, after }: RolloutStep) =>
    after.length > 0
      ? t('forms.preview.after', {
          unit: code(unit),
          units: after.map(code).join(', '),
        })
      : code(unit);
  return (
    <Box display="flex" flexWrap="wrap" gridGap="8px 48px">
      {clusters.map(([cluster, ofCluster]) => (
        <div key={cluster}>
          {clusters.length > 1 && (
            <Typography variant="body2" component="h4">
              <strong>{cluster}</strong>
            </Typography>
          )}
          <Box component="ol" m={0} pl={2.5}>
            {ofCluster.map((step, index) => (
              <Typography
                key={index}
                component="li"
                variant="body2"
                gutterBottom
              >
                <CodeSpans text={step.description} />
                <Typography
                  variant="caption"
                  color="textSecondary"
                  display="block"
                >
                  <CodeSpans text={unitOf(step)} />
                </Typography>
              </Typography>
            ))}
          </Box>
        </div>
      ))}
    </Box>
  );
}
