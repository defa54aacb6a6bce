import { Card, CardBody, CardHeader, Flex, Text } from '@backstage/ui';
import { ReactNode, useId } from 'react';

/** A titled card of a page. */
export function Section({
  title,
  aside,
  children,
}: {
  title: ReactNode;
  aside?: ReactNode;
  children: ReactNode;
}) {
  const id = useId();
  return (
    <Card role="region" aria-labelledby={id}>
      <CardHeader>
        <Flex
          justify="between"
          align="center"
          style={{ flexWrap: 'wrap', rowGap: 'var(--bui-space-2)' }}
        >
          <Text as="h2" id={id} variant="title-x-small" weight="bold">
            {title}
          </Text>
          {aside}
        </Flex>
      </CardHeader>
      <CardBody>
        <Flex direction="column" gap="4">
          {children}
        </Flex>
      </CardBody>
    </Card>
  );
}
