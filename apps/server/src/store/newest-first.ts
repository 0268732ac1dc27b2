import { type SelectQueryBuilder, sql } from 'kysely';

/** A time, as a column and as the field that it is selected as. `id` is for a query that joins tables. */
interface Order<Row> {
  column: string;
  field: keyof Row;
  id?: string;
}

/** Up to `limit` rows, by default the last changed first. `cursor` is the `next` of an earlier answer. */
export async function newestFirst<Schema, Table extends keyof Schema, Row extends { id: string }>(
  query: SelectQueryBuilder<Schema, Table, Row>,
  limit: number,
  cursor: string | undefined,
  order: Order<Row> = { column: 'updated_at', field: 'updatedAt' as keyof Row },
): Promise<{ rows: Row[]; next?: string }> {
  const [lastTime, lastId] = cursor?.split('.') ?? [];
  const [time, id] = [sql.ref(order.column), sql.ref(order.id ?? 'id')];
  const rest = cursor ? query.where(sql<boolean>`(${time}, ${id}) < (${Number(lastTime)}, ${lastId})`) : query;
  const rows: Row[] = await rest
    .orderBy(time, 'desc')
    .orderBy(id, 'desc')
    .limit(limit + 1)
    .execute();
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return { rows: rows.slice(0, limit), next: last && `${last[order.field]}.${last.id}` };
}
