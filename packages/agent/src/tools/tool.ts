import type { StandardSchemaV1 } from '@standard-schema/spec';
import type { CardDesign } from '../cards/card.ts';
import type { Read } from '../messages/message.ts';
import type { JsonSchema } from '../model/model.ts';

/** A JSON Schema, a Standard Schema such as zod's, or a zod shape. */
export type InputSchema = JsonSchema | StandardSchemaV1 | Record<string, StandardSchemaV1>;

export interface ToolAnnotations {
  title?: string;
  readOnlyHint?: boolean;
  destructiveHint?: boolean;
  idempotentHint?: boolean;
  openWorldHint?: boolean;
}

/** What the host passed to `run`, such as the open page. */
export type RunContext = Readonly<Record<string, unknown>>;

export interface ToolProgress {
  progress: number;
  total?: number;
  message?: string;
}

export interface ToolContext {
  signal: AbortSignal;
  callId: string;
  runId: string;
  context: RunContext;
  /** What the model had been shown, in this run and earlier ones, when it wrote the arguments. */
  reads: readonly Read[];
  /** True when the runtime makes this call to open the turn. */
  opening: boolean;
  /** True when a person approved this very call. */
  approved?: boolean;
  progress(update: ToolProgress): void;
  /** Asks the user in the middle of a call. A call cannot be paused, so with no `onQuestion` it answers nothing. */
  ask?(question: Question): Promise<string | undefined>;
}

/** One line of the list that ends a turn. */
export interface Change {
  action: 'added' | 'changed' | 'moved' | 'removed' | 'ran';
  /** What was acted on, for people: `Button "Buy now"`, or a tool's title. */
  subject: string;
  document?: string;
  id?: string;
  /** For `changed`: the names of the fields. */
  fields?: string[];
}

export interface Question {
  text: string;
  options?: string[];
  /** A form, as the JSON Schema of a flat object. The answer is that object as JSON text, or empty to decline. */
  fields?: JsonSchema;
  /** The MCP server that asks, which the user should be told. */
  server?: string;
}

/** What a tool tells the runtime beside what it tells the model. */
export interface ToolReport {
  reads?: Read[];
  /** What the call committed. A tool that is not read-only and reports none is listed as having run. */
  changes?: Change[];
  /** The call was refused because of a person's edit, which does not count as the model's failure. */
  conflict?: boolean;
  /** The run waits for an answer from outside, which becomes the result. */
  ask?: Question;
  /** Compaction keeps this result, as it must a loaded skill. */
  keep?: boolean;
  /** Shows the result in this card, whatever is registered. */
  card?: CardDesign;
}

/** An MCP tool result. A `text` that is not a string is serialised. */
export interface ToolOutput {
  content?: readonly { type: string; text?: unknown; [field: string]: unknown }[];
  structuredContent?: unknown;
  isError?: boolean;
  _meta?: { mortise?: ToolReport; [key: string]: unknown };
}

// biome-ignore lint/suspicious/noExplicitAny: a list of tools mixes argument types, and JSON Schema has none
export interface Tool<Args = any> {
  name: string;
  title?: string;
  description: string;
  inputSchema: InputSchema;
  annotations?: ToolAnnotations;
  /** The MCP server that it comes from. Such a tool waits for approval unless it is marked read-only. */
  mcpServer?: string;
  /** Overrides what the annotations say about approval. */
  needsApproval?: boolean;
  /** For a tool that needs approval only for some calls. The world may change after it answers, so check `approved` too. */
  needsApprovalFor?(args: Args, context: Partial<ToolContext>): boolean | Promise<boolean>;
  /** It can be called, but is left out of the list that a model is sent. */
  unlisted?: boolean;
  /** Overrides the runtime's `toolTimeoutMs`. */
  timeoutMs?: number;
  callback(args: Args, context: ToolContext): string | ToolOutput | Promise<string | ToolOutput>;
}

/** A call whose arguments passed validation. */
export interface ValidCall {
  id: string;
  name: string;
  args: Record<string, unknown>;
}

/** Why a run is paused. An approval is answered with a boolean, and a question with text. */
export type WaitRequest =
  { kind: 'approval'; call: ValidCall } | { kind: 'question'; call: ValidCall; question: Question };

export type Answer = boolean | string;

/** A call to an MCP server and its whole result, which an MCP App needs and the model does not. */
export interface McpExchange {
  arguments: unknown;
  result: ToolOutput;
}

/** The outcome of a call. A failure is a result too, never an exception. */
export interface ToolResult extends ToolReport {
  callId: string;
  name: string;
  /** What the model is told. */
  text: string;
  isError: boolean;
  structuredContent?: unknown;
  mcp?: McpExchange;
}
