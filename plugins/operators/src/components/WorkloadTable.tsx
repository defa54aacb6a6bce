import { Flex, SearchField, TablePagination } from '@backstage/ui';
import { HealthSummary } from '@operator-onboarding/backstage-plugin-operators-common';
import { useMemo, useState } from 'react';
import { useText } from '../useText';
import { ReadingAge } from './Elapsed';
import { EntityLink } from './EntityLink';
import { statusOf } from './looks';
import { rowKey } from './names';
import { StatusLabel } from './StatusLabel';
import { useTextStyles } from './styles';
import { Table } from './Table';

const COLUMNS = ['name', 'cluster', 'status', 'why'] as const;

function WorkloadRow({ row }: { row: HealthSummary }) {
  const { small, nowrap } = useTextStyles();
  const { subject, cluster, diagnosis } = row;
  const { kind, namespace } = subject.ref ?? {};
  const allIsWell = diagnosis.verdict === 'healthy' && !diagnosis.link;
  return (
    <tr>
      <td className={nowrap}>
        <EntityLink entityRef={subject.entityRef} name={subject.name} />
        <div className={small}>
          {[kind, namespace].filter(Boolean).join(' · ')}
        </div>
      </td>
      <td className={nowrap}>{cluster}</td>
      <td>
        <StatusLabel status={statusOf(row)} />
      </td>
      <td width="55%">
        {!allIsWell && <div>{diagnosis.headline}</div>}
        <ReadingAge reading={row} />
      </td>
    </tr>
  );
}

/** Workloads in the order given, a page at a time. A refresh keeps the page. */
export function WorkloadTable({
  rows,
  pageSize,
}: {
  rows: HealthSummary[];
  pageSize: number;
}) {
  const t = useText();
  const { muted } = useTextStyles();
  const [search, setSearch] = useState('');
  const [wantedPage, setPage] = useState(0);

  const matches = useMemo(() => {
    const words = search.toLocaleLowerCase('en-US').split(/\s+/);
    return rows.filter(row => {
      const status = t(`health.status.${statusOf(row)}`);
      const text = `${rowKey(row)} ${row.subject.operator ?? ''} ${status}`;
      return words.every(word =>
        text.toLocaleLowerCase('en-US').includes(word),
      );
    });
  }, [rows, search, t]);
  const lastPage = Math.max(0, Math.ceil(matches.length / pageSize) - 1);
  const page = Math.min(wantedPage, lastPage);
  const offset = page * pageSize;
  const shown = matches.slice(offset, offset + pageSize);

  return (
    <Flex direction="column" gap="2">
      {(rows.length > pageSize || search) && (
        <SearchField
          aria-label={t('health.workloads.search')}
          placeholder={t('health.workloads.search')}
          style={{ maxWidth: '20rem', flex: 'none' }}
          value={search}
          onChange={text => {
            setSearch(text);
            setPage(0);
          }}
        />
      )}
      {shown.length === 0 ? (
        <span className={muted}>
          {t(search ? 'health.workloads.noMatch' : 'health.workloads.none')}
        </span>
      ) : (
        <Table
          label={t('health.workloads.title')}
          columns={COLUMNS.map(column => t(`health.workloads.${column}`))}
        >
          {shown.map(row => (
            <WorkloadRow key={rowKey(row)} row={row} />
          ))}
        </Table>
      )}
      {lastPage > 0 && (
        <TablePagination
          offset={offset}
          pageSize={pageSize}
          totalCount={matches.length}
          hasPreviousPage={page > 0}
          hasNextPage={page < lastPage}
          onPreviousPage={() => setPage(page - 1)}
          onNextPage={() => setPage(page + 1)}
          showPageSizeOptions={false}
          getLabel={() =>
            t('health.workloads.range', {
              from: String(offset + 1),
              to: String(offset + shown.length),
              total: String(matches.length),
            })
          }
        />
      )}
    </Flex>
  );
}
