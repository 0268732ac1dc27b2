/** JavaScript that the page evaluates, such as `state.total` or `this.state.total`. */
export interface JSExpression {
  type: 'JSExpression';
  value: string;
  [field: string]: unknown;
}

/** The source of a function, called with the page as `this`. */
export interface JSFunction {
  type: 'JSFunction';
  value: string;
  [field: string]: unknown;
}

/** Nodes held in a prop. */
export interface JSSlot {
  type: 'JSSlot';
  value?: PageNode | PageNode[];
  params?: string[];
  [field: string]: unknown;
}

export type PageChild = PageNode | JSExpression | string;

/** A node of the tree that TinyEngine and lowcode-engine share. Fields that we do not know survive untouched. */
export interface PageNode {
  componentName: string;
  /** Unique within the page. */
  id: string;
  props?: Record<string, unknown>;
  children?: PageChild[] | JSExpression | string;
  condition?: unknown;
  loop?: unknown;
  /** The names of a loop's variables; `item` and `index` by default. */
  loopArgs?: (string | null)[];
  /** Keeps agents from changing, moving or removing this subtree. Only a person sets or clears it. */
  locked?: boolean;
  [field: string]: unknown;
}

/** Pages are immutable: an edit makes a new page that shares every untouched node with the old one. */
export interface Page extends PageNode {
  state?: Record<string, unknown>;
  methods?: Record<string, JSFunction>;
  lifeCycles?: Record<string, JSFunction>;
  dataSource?: Record<string, unknown>;
  css?: string;
  /** Values for the catalog's theme tokens. */
  theme?: Record<string, unknown>;
}

export function emptyPage(): Page {
  return { componentName: 'Page', id: 'page', props: {}, children: [] };
}
