import type { Cells, DataBridge, DataRequest, Row } from '@mortise/pages';
import { describeError } from './evaluate.ts';
import { isRecord } from './page-values.ts';

/** What page code sees as `data.NAME`. */
export interface DataSource {
  rows: Row[];
  total: number;
  loading: boolean;
  error: string | undefined;
  add(values: Cells): Promise<{ id: string }>;
  update(id: string, values: Cells): Promise<{ id: string }>;
  remove(id: string): Promise<{ id: string }>;
  reload(): Promise<void>;
}

type ListRequest = Extract<DataRequest, { verb: 'list' }>;

interface Entry {
  source: DataSource;
  declaration: Record<string, unknown>;
  /** The last request, as JSON. */
  asked?: string;
  loads: number;
}

interface Surroundings {
  /** Evaluates the code in a value. */
  resolve(value: unknown): unknown;
  onChange(): void;
}

const noTables: DataBridge = {
  request: () => Promise.reject(new Error('This page is shown without its tables.')),
  subscribe: () => () => {},
};

/** The rows of a page's `dataSource`, kept in step with the tables and with the state that a query uses. */
export class DataSources {
  readonly byName: Record<string, DataSource> = Object.create(null);
  #entries = new Map<string, Entry>();
  #bridge: DataBridge | undefined;
  #around: Surroundings;

  constructor(around: Surroundings) {
    this.#around = around;
  }

  /** Entries without a `table` are another platform's, and are not run. Says whether a source came or went. */
  declare(dataSource: Record<string, unknown> = {}): boolean {
    const before = this.#entries;
    this.#entries = new Map();
    for (const name of before.keys()) delete this.byName[name];
    for (const [name, declaration] of Object.entries(dataSource)) {
      if (!isRecord(declaration) || typeof declaration.table !== 'string') continue;
      const known = before.get(name);
      const isSame = known?.declaration.table === declaration.table && known.declaration.read === declaration.read;
      const entry = isSame ? Object.assign(known, { declaration }) : this.#open(declaration, declaration.table);
      this.#entries.set(name, entry);
      this.byName[name] = entry.source;
    }
    return before.size !== this.#entries.size || [...before].some(([name, entry]) => this.#entries.get(name) !== entry);
  }

  get bridge(): DataBridge | undefined {
    return this.#bridge;
  }

  /** Starts loading, and returns what stops it. */
  connect(bridge: DataBridge = noTables): () => void {
    this.#bridge = bridge;
    for (const entry of this.#entries.values()) void this.#load(entry);
    const unsubscribe = bridge.subscribe((table) => {
      for (const entry of this.#entries.values()) if (entry.declaration.table === table) void this.#load(entry);
    });
    return (): void => {
      unsubscribe();
      this.#bridge = undefined;
    };
  }

  /** Loads the sources whose query is no longer the one that they last asked. */
  follow(): void {
    for (const entry of this.#entries.values()) void this.#load(entry, 'if changed');
  }

  #open(declaration: Entry['declaration'], table: string): Entry {
    const write = async (
      request: Extract<DataRequest, { verb: 'add' | 'update' | 'remove' }>,
    ): Promise<{ id: string }> => {
      const answer = await (this.#bridge ?? noTables).request(request);
      // So that the code after `await data.orders.add(…)` sees the new row.
      await this.#load(entry);
      return answer;
    };
    const source: DataSource = {
      rows: [],
      total: 0,
      loading: declaration.read !== false,
      error: undefined,
      add: (values) => write({ table, verb: 'add', values }),
      update: (id, values) => write({ table, verb: 'update', id, values }),
      remove: (id) => write({ table, verb: 'remove', id }),
      reload: () => this.#load(entry),
    };
    const entry: Entry = { source, declaration, loads: 0 };
    return entry;
  }

  async #load(entry: Entry, when?: 'if changed'): Promise<void> {
    if (!this.#bridge || entry.declaration.read === false) return;
    const request = this.#query(entry);
    const asked = request instanceof Error ? request.message : JSON.stringify(request);
    if (when && asked === entry.asked) return;
    entry.asked = asked;
    const load = ++entry.loads;
    const outcome = await (request instanceof Error ? Promise.reject(request) : this.#bridge.request(request)).then(
      ({ rows, total }) => ({ rows, total, error: undefined }),
      (error) => ({ error: describeError(error) }),
    );
    if (load !== entry.loads) return;
    Object.assign(entry.source, outcome, { loading: false });
    this.#around.onChange();
  }

  #query({ declaration: { table, fields, where, search, sort, limit } }: Entry): ListRequest | Error {
    try {
      const query = this.#around.resolve({ table, fields, where, search, sort, limit }) as Omit<ListRequest, 'verb'>;
      const order = query.sort?.startsWith('-') ? { sort: query.sort.slice(1), descending: true } : {};
      return { verb: 'list', ...query, ...order };
    } catch (error) {
      return new Error(describeError(error));
    }
  }
}
