import { type SelectQueryBuilder, sql } from 'kysely';
import type { Tables } from './tables.ts';

/** Up to `limit` rows, the last changed first. `cursor` is the `next` of an earlier answer. */
export async function newestFirst<Table extends keyof Tables, Row extends { id: string; updatedAt: number }>(
  query: SelectQueryBuilder<Tables, Table, Row>,
  limit: number,
  cursor: string | undefined,
): Promise<{ rows: Row[]; next?: string }> {
  const [updatedAt, id] = cursor?.split('.') ?? [];
  const rest = cursor ? query.where(sql<boolean>`(updated_at, id) < (${Number(updatedAt)}, ${id})`) : query;
  const rows: Row[] = await rest
    .orderBy(sql.ref('updated_at'), 'desc')
    .orderBy(sql.ref('id'), 'desc')
    .limit(limit + 1)
    .execute();
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return { rows: rows.slice(0, limit), next: last && `${last.updatedAt}.${last.id}` };
}
