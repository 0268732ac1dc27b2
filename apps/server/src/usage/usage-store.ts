import type { Usage } from '@mortise/agent';
import { sql } from 'kysely';
import type { Database } from '../store/tables.ts';
import { SharedWrites } from '../workflows/store/shared-writes.ts';
import type { UsageTables } from './migration.ts';
import type { DailyUse, MonthlyUse, UseByWorkspace } from './schemas.ts';

type Row = UsageTables['token_use'];

const COUNTS = ['calls', 'input_tokens', 'output_tokens', 'cached_tokens'] as const;

/** The tokens that each workspace has used, and how many it may use. */
export class UsageStore {
  /** For a workspace with no cap of its own. */
  defaultCap: number | undefined;
  private readonly database: Database;
  private readonly writes: SharedWrites<Row, void>;

  constructor(database: Database) {
    this.database = database;
    this.writes = new SharedWrites((rows) => addUp(database, rows));
  }

  /** Counts one model call. */
  add(workspace_id: string, source: DailyUse['source'], usage: Usage): Promise<void> {
    const { inputTokens: input_tokens, outputTokens: output_tokens, cachedTokens: cached_tokens } = usage;
    return this.writes.add({
      workspace_id,
      day: today(),
      source,
      calls: 1,
      input_tokens,
      output_tokens,
      cached_tokens,
    });
  }

  async ofWorkspace(workspaceId: string, month = today().slice(0, 7)): Promise<MonthlyUse> {
    const days = await this.database
      .selectFrom('token_use')
      .select(['day', 'source', 'calls', 'input_tokens as inputTokens'])
      .select(['output_tokens as outputTokens', 'cached_tokens as cachedTokens'])
      .where('workspace_id', '=', workspaceId)
      .where((row) => row.between('day', `${month}-01`, `${month}-31`))
      .orderBy('day')
      .orderBy('source')
      .execute();
    const tokens = days.reduce((sum, day) => sum + day.inputTokens + day.outputTokens, 0);
    return { month, tokens, cap: await this.capOf(workspaceId), days };
  }

  /** Those that used tokens in the month, the greatest use first. */
  async ofAll(month = today().slice(0, 7)): Promise<UseByWorkspace> {
    const rows = await this.database
      .selectFrom('token_use')
      .leftJoin('token_caps', 'token_caps.workspace_id', 'token_use.workspace_id')
      .select(['token_use.workspace_id as id', 'token_caps.tokens as cap'])
      .select(sql<number>`cast(sum(input_tokens + output_tokens) as bigint)`.as('used'))
      .where((row) => row.between('day', `${month}-01`, `${month}-31`))
      .groupBy(['token_use.workspace_id', 'token_caps.tokens'])
      .orderBy('used', 'desc')
      .execute();
    const workspaces = rows.map(({ id, used, cap }) => ({ id, tokens: used, cap: cap ?? this.defaultCap ?? null }));
    return { month, workspaces };
  }

  async capOf(workspaceId: string): Promise<number | null> {
    const own = await this.database
      .selectFrom('token_caps')
      .select('tokens')
      .where('workspace_id', '=', workspaceId)
      .executeTakeFirst();
    return own?.tokens ?? this.defaultCap ?? null;
  }

  async setCap(workspace_id: string, tokens: number | null): Promise<void> {
    const change =
      tokens === null
        ? this.database.deleteFrom('token_caps').where('workspace_id', '=', workspace_id)
        : this.database
            .insertInto('token_caps')
            .values({ workspace_id, tokens })
            .onConflict((conflict) => conflict.column('workspace_id').doUpdateSet({ tokens }));
    await change.execute();
  }
}

function today(): string {
  return new Date().toISOString().slice(0, 10);
}

async function addUp(database: Database, rows: Row[]): Promise<void> {
  // One statement may touch a row only once, and two processes must lock rows in the same order.
  const totals = new Map<string, Row>();
  for (const row of rows) {
    const key = `${row.workspace_id} ${row.day} ${row.source}`;
    const total = totals.get(key);
    if (total) for (const count of COUNTS) total[count] += row[count];
    else totals.set(key, { ...row });
  }
  const sums = COUNTS.map((count) => [count, sql`${sql.ref(`token_use.${count}`)} + ${sql.ref(`excluded.${count}`)}`]);
  await database
    .insertInto('token_use')
    .values([...totals.keys()].sort().map((key) => totals.get(key) as Row))
    .onConflict((conflict) => conflict.columns(['workspace_id', 'day', 'source']).doUpdateSet(Object.fromEntries(sums)))
    .execute();
}
