import { ReactNode } from 'react';
import { useTextStyles } from './styles';

/** A table whose rows wrap on a phone. */
export function Table({
  label,
  columns,
  children,
}: {
  label: string;
  columns: string[];
  children: ReactNode;
}) {
  const { table, wrappingRows } = useTextStyles();
  return (
    <table className={`${table} ${wrappingRows}`} aria-label={label}>
      <thead>
        <tr>
          {columns.map(column => (
            <th key={column}>{column}</th>
          ))}
        </tr>
      </thead>
      <tbody>{children}</tbody>
    </table>
  );
}
