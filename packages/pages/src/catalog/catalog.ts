import type { Grant } from '../data/data-request.ts';
import type { PageNode } from '../document/page.ts';

/** What a prop may hold. An expression is accepted for any type, as its value is known only when the page runs. */
export type PropType =
  | 'string'
  | 'number'
  | 'boolean'
  | 'function'
  | 'any'
  /** One of some values. A type with a `name` is spelled out once in the model's catalog, however often it is used. */
  | { oneOf: readonly (string | number)[]; name?: string }
  | { listOf: PropType }
  | { fields: Readonly<Record<string, Prop>>; takesOthers?: boolean };

export interface Prop {
  type: PropType;
  required?: boolean;
  default?: unknown;
  /** A few words, only where the name and type do not say enough: the model reads it on every call. */
  hint?: string;
}

/** The one definition of a component that validation and the model's catalog are derived from. */
export interface Material {
  name: string;
  /** One short line for the model. */
  description: string;
  /** Absent when the props are not known, as for a component found in another platform's page. */
  props?: Readonly<Record<string, Prop>>;
  /** Other platforms' bundles list only some of a component's props. */
  takesOtherProps?: boolean;
  /** `nodes` takes components, `text` takes text and expressions, and `any` takes both. */
  children: 'none' | 'text' | 'nodes' | 'any';
  allowedChildren?: readonly string[];
  allowedParents?: readonly string[];
  /** It must be inside one of these, at any depth. */
  requiredAncestors?: readonly string[];
  /** None of these may be inside it, at any depth. */
  forbiddenDescendants?: readonly string[];
  /** A typical use, shown with its details. */
  example?: PageNode;
  /** Where it is imported from, as a lowcode-engine project records it in `componentsMap`. */
  npm?: Record<string, unknown>;
  /** What a node needs of the host's tables. Only literal props count: code could name any table. */
  grants?(node: PageNode): Grant[];
}

export interface Catalog {
  materials: readonly Material[];
  /** The only materials that a small model is told of, since its window is small too. By default all. */
  essentials?: readonly string[];
  /** Props that every material takes. */
  commonProps?: Readonly<Record<string, Prop>>;
  /** The tokens that a page's `theme` may set. */
  theme?: Readonly<Record<string, Prop>>;
  /** How to compose these materials, and what page code can reach. It goes into the system prompt. */
  guidance?: string;
  /** These are another platform's materials, which our renderer does not have. */
  isForeign?: boolean;
  /** That platform is TinyEngine, which has a few rules of its own. */
  isTinyEngine?: boolean;
}
