import type { ComponentName, components, InputName } from './catalog.ts';
import type { Grid } from './grid.ts';
import type { Path } from './pointer.ts';

export type CardAction =
  | { name: string; context?: unknown; userMessage?: string; itemPath?: Path; url?: undefined }
  /** `http:`, `https:` or `mailto:`, to be opened at a click. */
  | { url: string };

interface Resolved {
  string: string;
  number: number | undefined;
  count: number | undefined;
  boolean: boolean;
  strings: string[];
  /** `http:`, `https:`, `data:` or empty. Fetch it only when the reader asks: a URL can carry data away. */
  media: string;
  icon: string | { svgPath: string };
  options: { label: string; value: string }[];
  child: CardNode;
  children: CardNode[];
  tabs: { title: string; child: CardNode }[];
  /** Absent when pressing does nothing. */
  action: CardAction | undefined;
}

type Values<Fields> = {
  -readonly [Key in keyof Fields as Fields[Key] extends 'list'
    ? never
    : Key extends `${infer Name}?`
      ? Name
      : Key]: Fields[Key] extends keyof Resolved
    ? Resolved[Fields[Key]]
    : Fields[Key] extends readonly (infer Word)[]
      ? Word
      : never;
};

interface Common {
  /** Unique in its card, and the same from one resolution to the next. */
  key: string;
  /** Its share of the room in a Row or a Column. */
  weight?: number;
  accessibility?: { label?: string; description?: string; live?: string; hidden?: boolean };
}

export interface Checked {
  /** The first check that fails. Without a `message`, the UI says it in its own words. */
  problem?: { message?: string; missing?: true };
}

interface Editable extends Checked {
  required: boolean;
  /** Where in the data its value lives, if it is bound. */
  path?: Path;
}

type Extras<Name> = Name extends InputName
  ? Editable
  : Name extends 'Button'
    ? Checked
    : Name extends 'Table' | 'Chart'
      ? Grid
      : unknown;

export type NodeOf<Name extends ComponentName> = Name extends unknown
  ? Common & { type: Name } & Values<(typeof components)[Name]> & Extras<Name>
  : never;

export type InputNode = NodeOf<InputName>;

/** A component with every binding, call and default worked out: plain data that any UI can draw as it stands. */
export type CardNode = NodeOf<ComponentName> | (Common & { type: 'Missing'; id: string });
