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
