import { useEntity } from '@backstage/plugin-catalog-react';
import { ButtonLink, Flex } from '@backstage/ui';
import { EntityHealth } from '@operator-onboarding/backstage-plugin-operators-common';
import { useFormLink, useOfferedTemplates } from '../templates';
import { useText } from '../useText';
import { nextSteps } from './nextSteps';

/** Links that start templates with their forms filled in. */
export function NextStepLinks({ health }: { health: EntityHealth }) {
  const t = useText();
  const formLink = useFormLink();
  const steps = nextSteps(useEntity().entity, health);
  const offered = useOfferedTemplates(steps.map(({ template }) => template));
  if (!formLink) return null;
  return (
    <Flex gap="2" justify="end" style={{ flexWrap: 'wrap' }}>
      {steps
        .filter(({ template }) => offered.includes(template))
        .map(({ label, template, request }) => (
          <ButtonLink
            key={label}
            variant="secondary"
            href={formLink(template, { request })}
          >
            {t(`health.actions.${label}`)}
          </ButtonLink>
        ))}
    </Flex>
  );
}
