import { useEntityRefLink } from '@backstage/plugin-catalog-react';
import { Link } from '@backstage/ui';

/** A name, as a link where it has an entity. */
export function EntityLink({
  entityRef,
  name,
}: {
  entityRef?: string;
  name: string;
}) {
  const linkTo = useEntityRefLink();
  return entityRef ? (
    <Link href={linkTo(entityRef)} weight="bold">
      {name}
    </Link>
  ) : (
    <>{name}</>
  );
}
