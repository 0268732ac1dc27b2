import type { AgentEvent, RunStatus } from '@mortise/agent';
import { type Kysely, sql } from 'kysely';
import type { AccountTables } from '../accounts/migration.ts';
import type { ClusterTables } from '../cluster/migration.ts';
import type { ImportTables } from '../page-import/migration.ts';
import type { PublishingTables } from '../publishing/migration.ts';
import type { DataTables } from '../tables/migration.ts';
import type { UsageTables } from '../usage/migration.ts';
import type { WorkflowTables } from '../workflows/store/migration.ts';
import type { JournalTables } from './delta-journal.ts';

/** JSON is stored as text, which every database returns byte for byte. */
export interface Tables
  extends AccountTables,
    ClusterTables,
    DataTables,
    ImportTables,
    JournalTables,
    PublishingTables,
    UsageTables,
    WorkflowTables {
  schema_versions: { version: number };
  pages: {
    workspace_id: string;
    id: string;
    name: string;
    revision: number;
    /** The conversation that opens with the page. */
    conversation_id: string;
    updated_at: number;
    document: string;
  };
  commits: { workspace_id: string; page_id: string; revision: number; undoes: string | null; body: string };
  /** The title is empty until the first message, and a plain assistant has neither page nor workflow. */
  conversations: {
    workspace_id: string;
    id: string;
    page_id: string | null;
    workflow_id: string | null;
    title: string;
    updated_at: number;
  };
  runs: {
    workspace_id: string;
    id: string;
    conversation_id: string;
    status: RunStatus | 'running';
    /** Where the conversation's log and the page stood before the run. */
    after_seq: number;
    after_revision: number;
    started_at: number;
    /** While it waits: all that it takes to go on. */
    pause: string | null;
    /** The one process that may write for it while it runs. */
    owner: string | null;
    /** A Stop and the last answer to a form are kept, in case their notices are lost. */
    stopped_at: number | null;
    form_answer: string | null;
    /** Where its log stood at its last commit, which tells whether a call that was cut off took effect. */
    wrote_at_seq: number | null;
    /** The interrupted run whose work it takes up. */
    continues: string | null;
  };
  events: {
    workspace_id: string;
    conversation_id: string;
    seq: number;
    type: AgentEvent['type'];
    body: string;
    /** For search: in lower case, what a person or the model said. */
    words: string | null;
  };
}

export type Database = Kysely<Tables>;

// Conditions of partial indexes. A database uses such an index only if the query has the value as a literal.
export const isRunning = sql<boolean>`status = 'running'`;
export const isMessage = sql<boolean>`type = 'message'`;
