import type { Page } from '@mortise/pages';
import type { Allowance } from '../judge/damage.ts';
import type { View } from '../judge/view.ts';
import type { Workflows } from '../judge/workflows.ts';
import type { Row } from './api.ts';

/** What a check may look at, and use, once the agent has finished. */
export interface Outcome {
  /** The agent's last reply. */
  answer: string;
  page: Page;
  /** Publishes the page and opens it as a visitor would. */
  visit(): Promise<View>;
  rows(table: string): Promise<Row[]>;
  workflows: Workflows;
}

export interface Task {
  name: string;
  /** `{receiver}` stands for the address of the outside service. */
  request: string;
  /** The open page: markup, or files under the corpus's `pages`. By default it is empty. */
  page?: string | { file: string; materials: string };
  /** Tables that exist beforehand, each as a `create` operation gives it. */
  tables?: { table: string; fields: object[]; rows: unknown[][] }[];
  /** If set, this is open in place of the page. */
  workflow?: { name: string; nodes?: object[] };
  /** A person's edits to the page, made once the agent has read it. */
  meanwhile?: object[];
  /** Makes the request an unclear one: the agent must ask before it changes anything, and is then told this. */
  clarification?: string;
  /** By default nothing may change. */
  may?: Allowance;
  /** Throws what is wrong. */
  check(outcome: Outcome): void | Promise<void>;
}
