export const FIELD_TYPES = ['text', 'textarea', 'number', 'checkbox', 'date', 'select', 'email', 'url', 'tel'] as const;
export type FieldType = (typeof FIELD_TYPES)[number];

export interface TableField {
  /** How pages and tools refer to it. */
  name: string;
  label?: string;
  type: FieldType;
  required?: boolean;
  /** For `select`. */
  options?: string[];
  /** For `number`: an ISO 4217 code, which makes it show as money. */
  currency?: string;
}

export interface TableSchema {
  name: string;
  fields: TableField[];
}

/** A date is `YYYY-MM-DD`, and an empty cell is `null`. */
export type Cell = string | number | boolean | null;
export type Cells = Record<string, Cell>;

/** No field can be named `id` or `createdAt`. */
export type Row = Cells & { id: string; createdAt: string };

export const tableLimits = {
  tables: 200,
  fields: 100,
  rows: 250_000,
  options: 200,
  nameLength: 64,
  cellLength: 10_000,
  /** In one answer. */
  rowsListed: 1000,
  groups: 1000,
} as const;

/** What every row has besides its fields. To filter or group, `createdAt` counts as its day in UTC. */
export const ROW_FIELDS: readonly TableField[] = [
  { name: 'id', type: 'number' },
  { name: 'createdAt', type: 'date' },
];

/** What people call a field. */
export function titleOf({ name, label }: TableField): string {
  return label ?? name;
}

/** A request that is turned down, with a message for people and models alike. */
export class DataRefused extends Error {
  override readonly name = 'DataRefused';
  readonly reason: 'invalid' | 'forbidden' | 'missing' | 'too_large' | 'would_discard';

  constructor(reason: DataRefused['reason'], message: string) {
    super(message);
    this.reason = reason;
  }
}
