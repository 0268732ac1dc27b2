/**
 * Markdown as plain data that any renderer can draw as it stands: there is no token for HTML,
 * every `text` is literal, and every URL is `http:`, `https:` or `mailto:`.
 */
export type Block =
  | { type: 'paragraph'; content: Inline[] }
  | { type: 'heading'; level: number; content: Inline[] }
  | { type: 'code'; language: string; text: string }
  | { type: 'quote'; blocks: Block[] }
  /** `start` is absent from a bulleted list. */
  | { type: 'list'; start?: number; items: ListItem[] }
  | { type: 'table'; align: Alignment[]; header: TableRow; rows: TableRow[] }
  | { type: 'rule' };

export type Inline =
  | { type: 'text' | 'code'; text: string }
  | { type: 'strong' | 'emphasis' | 'strike'; content: Inline[] }
  | { type: 'link'; href: string; content: Inline[] }
  /** Fetch `source` only when the reader asks: a URL that a model wrote can carry data away. */
  | { type: 'image'; source: string; description: string }
  | { type: 'break' };

export interface ListItem {
  /** Present on the items of a task list. */
  checked?: boolean;
  blocks: Block[];
}

export type TableRow = Inline[][];

export type Alignment = 'left' | 'center' | 'right' | null;
