import type { Cell, Cells, Row, TableSchema } from './table.ts';

/** By field: a value that it must equal, or bounds that it must lie within. */
export type Where = Record<string, Cell | { min?: Cell; max?: Cell }>;

/** One figure for a table's rows, or one for each value of `by`. */
export interface Summary {
  measure: 'count' | 'sum' | 'average' | 'min' | 'max';
  /** The number field that is measured. `count` needs none. */
  field?: string;
  by?: string;
  /** Groups a date field, or `createdAt`, into these. */
  period?: 'day' | 'month' | 'year';
}

/** All that a running page can ask of its host's tables. */
export type DataRequest = { table: string } & (
  | { verb: 'describe' }
  | {
      verb: 'list';
      /** The fields to answer with, and to search. Absent: all that the page may read. */
      fields?: string[];
      where?: Where;
      search?: string;
      sort?: string;
      descending?: boolean;
      offset?: number;
      limit?: number;
    }
  | ({ verb: 'summarise'; where?: Where } & Summary)
  | { verb: 'add'; values: Cells }
  | { verb: 'update'; id: string; values: Cells }
  | { verb: 'remove'; id: string }
);

export interface DataAnswers {
  /** Only the fields that the page may touch. */
  describe: TableSchema;
  list: { rows: Row[]; total: number };
  summarise: { groups: { key: Cell; value: number | null }[] };
  /** The id is empty unless the page may list the table: ids count up, so one tells how many rows there are. */
  add: { id: string };
  update: { id: string };
  remove: { id: string };
}

export type DataVerb = DataRequest['verb'];

export function isWrite({ verb }: DataRequest): boolean {
  return verb === 'add' || verb === 'update' || verb === 'remove';
}

export interface WorkflowCall {
  workflow: string;
  input?: unknown;
}

/** A page's way to its tables and workflows. */
export interface DataBridge {
  /** Rejects with a message for people, such as which value is wrong or that the page may not do this. */
  request<Request extends DataRequest>(request: Request): Promise<DataAnswers[Request['verb']]>;
  /** Calls back with a table's name after its rows or fields have changed. Returns what stops it. */
  subscribe(listener: (table: string) => void): () => void;
  /** Resolves with the workflow's response, or with nothing once a run that gives none is stored. */
  runWorkflow?(call: WorkflowCall): Promise<unknown>;
}

/**
 * Something that a page may do to a table. The host works grants out from the stored page, so running code cannot
 * add to them. Any grant on a table lets the page `describe` the fields that it covers.
 */
export interface Grant {
  table: string;
  verb: DataVerb;
  /** The fields that it may read, search, filter or write. Absent: all that the table has when the grant is made. */
  fields?: string[];
  /** Only rows that match. The host applies it whatever the request says. */
  where?: Where;
  /** For `summarise`: this summary and no other, so that a total does not give the rows away. */
  summary?: Summary;
  /** The fields that a request may filter that summary by. */
  narrowBy?: string[];
}
