// The bundle as ArkTS sees it. Its compiler is TypeScript 4.9 and cannot read the packages' own declarations,
// so this file restates the part that a device needs, and conformance.ts holds it to the implementation.

// The runtime. See docs/runtime.md.

// biome-ignore lint/suspicious/noExplicitAny: ArkTS accepts a nested literal where `any` is wanted, and not `unknown`
type Json = any;

export type TaskStatus = 'pending' | 'reasoning' | 'call_tool' | 'observing' | 'completed' | 'failed';
export type AgentPhase = 'thinking' | 'tool_calling' | 'tool_executing' | 'idle';
export type AgentState = 'idle' | 'planning' | 'executing' | 'final_answer';
export declare const TaskStatus: { readonly [Value in TaskStatus as Uppercase<Value>]: Value };
export declare const AgentPhase: { readonly [Value in AgentPhase as Uppercase<Value>]: Value };
export declare const AgentState: { readonly [Value in AgentState as Uppercase<Value>]: Value };

export interface ToolCall {
  id: string;
  name: string;
  /** JSON text. */
  arguments: string;
}

/** Plain JSON, with more fields than are listed here. Store it whole. */
export interface AgentMessage {
  role: 'system' | 'user' | 'assistant' | 'tool';
  content: string;
  reasoning?: string;
  toolCalls?: ToolCall[];
  toolCallId?: string;
  name?: string;
}

export interface ToolAnnotations {
  title?: string;
  readOnlyHint?: boolean;
  destructiveHint?: boolean;
}

/** A `text` that is not a string is serialised. */
export type ToolContent = { type: string; text?: Json };

export interface ToolOutput {
  content?: readonly ToolContent[];
  structuredContent?: Json;
  isError?: boolean;
}

export interface ToolProgress {
  progress: number;
  total?: number;
  message?: string;
}

export interface ToolSignal {
  readonly aborted: boolean;
  addEventListener(type: 'abort', listener: () => void): void;
}

export interface ToolContext {
  signal: ToolSignal;
  callId: string;
  progress(update: ToolProgress): void;
}

export interface Tool {
  name: string;
  title?: string;
  description: string;
  /** A JSON Schema. */
  inputSchema: Json;
  annotations?: ToolAnnotations;
  needsApproval?: boolean;
  timeoutMs?: number;
  /** Give `args` an interface of your own: the schema has checked them. */
  callback: (args: Json, context: ToolContext) => string | ToolOutput | Promise<string | ToolOutput>;
}

export interface ToolResult {
  callId: string;
  name: string;
  text: string;
  isError: boolean;
  structuredContent?: unknown;
}

export interface ToolFunction {
  name: string;
  description: string;
  parameters: object;
}

export interface ToolDefinition {
  type: 'function';
  function: ToolFunction;
}

export interface ToolActivity extends ToolCall {
  result?: ToolResult;
}

export interface ValidCall {
  id: string;
  name: string;
  args: Record<string, unknown>;
}

export interface Question {
  text: string;
  options?: string[];
}

export interface ReActRound {
  thought: string;
  action: ToolActivity;
}

export interface Task {
  id: string;
  name: string;
  description: string;
  status: TaskStatus;
  rounds: ReActRound[];
  result?: string;
  error?: string;
}

export interface CardRegistryEntry {
  name: string;
  tool: string;
  format?: string;
  template?: Json;
  when?: Record<string, string | number | boolean | null>;
}

export interface CardRenderData extends CardRegistryEntry {
  format: string;
  data: unknown;
}

export interface AgentRunCallbacks {
  onTextDelta?: (text: string) => void;
  onReasoningDelta?: (text: string) => void;
  onToolCallStart?: (call: ToolActivity) => void;
  onToolCallDelta?: (fragment: string, call: ToolActivity) => void;
  onToolCallEnd?: (call: ToolActivity) => void;
  onCardReady?: (card: CardRenderData) => void;
  onComplete?: (finalMessage: AgentMessage) => void;
  onApproval?: (call: ValidCall) => boolean | Promise<boolean>;
  onQuestion?: (question: Question, call: ValidCall) => string | undefined | Promise<string | undefined>;
}

export interface Usage {
  inputTokens: number;
  outputTokens: number;
}

export interface RunResult {
  status: string;
  text: string;
  messages: AgentMessage[];
  usage: Usage;
  /** For `resume`, when the status is `waiting`. */
  state?: object;
}

export interface Logger {
  debug: (message: string) => void;
  warn: (message: string) => void;
}

export interface LlmClientConfig {
  baseUrl?: string;
  /** Without it, a runtime uses the key that `saveApiKey` stored for the model's address. */
  apiKey?: string;
  model?: string;
  provider?: string;
  temperature?: number;
  maxOutputTokens?: number;
  headers?: Record<string, string>;
  maxRetries?: number;
  idleTimeoutMs?: number;
}

export interface AgentRuntimeConfig extends LlmClientConfig {
  maxIterations?: number;
  /** Files in the app's rawfile folder. */
  mcpConfigPaths?: readonly string[];
  /** Values for `${NAME}` in those files. */
  mcpVariables?: Record<string, string>;
  /** Folders in the app's rawfile folder. */
  skillPaths?: readonly string[];
  tools?: readonly Tool[];
  systemPrompt?: string;
  planning?: boolean;
  builtinTools?: boolean;
  contextTokens?: number;
  toolTimeoutMs?: number;
  logger?: Logger;
}

export declare class AgentError extends Error {
  readonly code: string;
  messages: AgentMessage[];
  private constructor();
}

export declare class ToolRegistry {
  register(tool: Tool): void;
  getLLMToolDefinitions(): ToolDefinition[];
  execute(name: string, args: object | string): Promise<ToolResult>;
}

export declare class ToolExecutor {
  constructor(registry: ToolRegistry);
  execute(toolCalls: readonly ToolCall[]): Promise<ToolResult[]>;
}

export declare class CardRegistry {
  register(entry: CardRegistryEntry): void;
  getAll(): CardRegistryEntry[];
}

export declare class CardRenderer {
  constructor(registry: CardRegistry);
  resolve(toolOutput: ToolResult): CardRenderData | undefined;
}

export interface ModelReply {
  message: AgentMessage;
  usage: Usage;
}

export declare class LlmClient {
  constructor(config: LlmClientConfig);
  chat(
    messages: readonly AgentMessage[],
    tools?: readonly ToolDefinition[],
    systemPrompt?: string,
    model?: string,
  ): Promise<ModelReply>;
  cancel(): void;
}

export interface Problem {
  message: string;
  path?: string;
  line?: number;
}

export interface McpConnections {
  readonly problems: readonly Problem[];
  close(): Promise<void>;
}

export declare class DeviceRuntime {
  readonly toolRegistry: ToolRegistry;
  readonly cardRegistry: CardRegistry;
  readonly mcp?: McpConnections;
  constructor(config?: AgentRuntimeConfig);
  initialize(): Promise<void>;
  run(userMessage: string, history?: readonly AgentMessage[], callbacks?: AgentRunCallbacks): Promise<RunResult>;
  resume(state: object, answer: boolean | string, callbacks?: AgentRunCallbacks): Promise<RunResult>;
  /** Sends later model calls to another endpoint. Nothing of the earlier one's settings is kept. */
  useModel(config: LlmClientConfig): void;
  cancel(): void;
  handleCardEvent(event: string): string;
  getRegisteredCards(): CardRegistryEntry[];
  destroy(): Promise<void>;
}

export interface Provider {
  id: string;
  name: string;
  baseUrl: string;
  model: string;
  needsKey: boolean;
}

export declare const providers: readonly Provider[];
export declare const askUser: Tool;
export declare function loadMcpConfig(path: string, tools: ToolRegistry, cards: CardRegistry): Promise<McpConnections>;
export declare function messageOf(error: unknown): string;
/** Keeps a key in the asset store, for that address's origin only. An empty key removes it. */
export declare function saveApiKey(baseUrl: string, apiKey: string): Promise<void>;
export declare function hasApiKey(baseUrl: string): Promise<boolean>;
/** Lets headers of your own go to that address's origin, and so to wherever it redirects. */
export declare function trustRedirectsFrom(url: string): void;

// What the bundle needs from the device.

export interface HostRequest {
  method: string;
  url: string;
  headers: Record<string, string>;
  body?: string;
}

/** Nothing is called after `onEnd`, `onError` or abandoning the request. */
export interface HostListener {
  /** May come after the first bytes, and again after a redirect. */
  onHeaders(headers: object): void;
  onBytes(bytes: Uint8Array): void;
  onEnd(status: number): void;
  onError(message: string): void;
}

/** Decodes UTF-8. While `more` follows, it holds back half a character. */
export type Decode = (bytes: Uint8Array, more: boolean) => string;

export interface Host {
  /** Answers a function that abandons the request. */
  request(request: HostRequest, listener: HostListener): () => void;
  newDecoder(fatal: boolean): Decode;
  encode(text: string): Uint8Array;
  deviceInfo(): Record<string, string>;
  readonly bundled: BundledFiles;
  readonly saved: SavedFiles;
  readonly secrets: Secrets;
}

/** Paths are relative to rawfile. */
export interface BundledFiles {
  read(path: string): Promise<Uint8Array>;
  list(folder: string): Promise<string[]>;
  isFolder(path: string): boolean;
}

/** Paths are relative to a folder that only the app can read. */
export interface SavedFiles {
  list(folder: string): Promise<string[]>;
  read(folder: string, name: string): Promise<string>;
  /** Replaces the file whole, or not at all. */
  write(folder: string, name: string, text: string): Promise<void>;
  remove(folder: string, name: string): Promise<void>;
}

export interface Secrets {
  read(alias: string): Promise<string | undefined>;
  write(alias: string, secret: string): Promise<void>;
  remove(alias: string): Promise<void>;
}

export declare function connectHost(host: Host): void;

// What the components draw.

export interface Words {
  greeting: string;
  placeholder: string;
  send: string;
  stop: string;
  dictate: string;
  finishDictation: string;
  listening: string;
  notHeard: string;
  jumpToLatest: string;
  working: string;
  thinking: string;
  thought: string;
  allow: string;
  decline: string;
  retry: string;
  modelSettings: string;
  copy: string;
  copied: string;
  showMore: (amount: number) => string;
}

/** Chooses Chinese or English for all that is drawn from now on. */
export declare function useLanguage(tag: string): Words;

/** Within a list, a `key` stays the same while the item's content changes, and differs when its kind does. */
export interface Keyed {
  key: string;
  children?: Keyed[];
}

/** `id` changes with the content, so the one run that grew is all that is drawn again. */
export interface TextRun {
  id: string;
  text: string;
  bold: boolean;
  italic: boolean;
  strike: boolean;
  code: boolean;
  /** `http:`, `https:`, `mailto:` or empty. */
  href: string;
  /** In code: `keyword`, `string`, `constant`, `function`, `type`, `comment` or empty. */
  colour: string;
}

export interface TextLine {
  id: string;
  runs: TextRun[];
}

export interface TableLine {
  id: string;
  cells: TextLine[];
}

export interface TableContent {
  /** In vp. */
  widths: number[];
  align: string[];
  header: TableLine;
  rows: TableLine[];
}

/** Lists and quotes are flattened to `indent`, `marker` and `quoted`, so deep nesting costs no depth of views. */
export interface MarkdownRow extends Keyed {
  kind: 'prose' | 'code' | 'table' | 'rule';
  indent: number;
  marker: string;
  quoted: boolean;
}

export interface ProseRow extends MarkdownRow {
  /** Of a heading, or 0. */
  level: number;
  runs: TextRun[];
}

export interface CodeRow extends MarkdownRow {
  language: string;
  text: string;
  lines: TextLine[];
}

export interface TableRow extends MarkdownRow {
  table: TableContent;
}

export declare class MarkdownRows {
  /** `text` is everything so far. A row that did not change keeps its identity. */
  update(text: string, streaming: boolean): MarkdownRow[];
}

export interface CardPart extends Keyed {
  kind: 'stack' | 'text' | 'divider' | 'button' | 'field' | 'check' | 'slider' | 'moment' | 'media' | 'table' | 'bar';
  /** Its share of the room in a row, or 0. */
  weight: number;
  /** What a screen reader calls it. */
  label: string;
  children?: CardPart[];
}

export interface StackPart extends CardPart {
  flow: 'down' | 'across' | 'wrap';
  justify: string;
  align: string;
  boxed: boolean;
}

export interface TextPart extends CardPart {
  text: string;
  markdown: boolean;
  size: number;
  tone: 'plain' | 'strong' | 'muted' | 'danger';
}

export interface ButtonPart extends CardPart {
  look: 'default' | 'primary' | 'borderless';
  /** It starts a turn, so it waits while one runs. */
  sends: boolean;
  enabled: boolean;
  press: () => void;
}

export interface FieldPart extends CardPart {
  value: string;
  placeholder: string;
  variant: string;
  set: (value: string) => void;
}

export interface CheckPart extends CardPart {
  checked: boolean;
  set: (checked: boolean) => void;
}

export interface SliderPart extends CardPart {
  min: number;
  max: number;
  step: number;
  value: number;
  set: (value: number) => void;
}

/** Moments are milliseconds since 1970. */
export interface MomentPart extends CardPart {
  text: string;
  picker: 'date' | 'time' | 'datetime-local';
  value?: number;
  min?: number;
  max?: number;
  set: (moment: number) => void;
}

export interface MediaPart extends CardPart {
  url: string;
  plays: boolean;
  /** In vp. */
  height: number;
  square: boolean;
}

export interface TablePart extends CardPart {
  table: TableContent;
}

export interface BarPart extends CardPart {
  text: string;
  /** From 0 to 1. */
  share: number;
}

export interface CardListener {
  onParts: (parts: CardPart[]) => void;
  onEvent: (event: string) => void;
  onLink: (url: string) => void;
}

/** Calls `onParts` when the card is ready and at each change. What was entered outlives the subscription. */
export declare function watchCard(card: CardRenderData, listener: CardListener): () => void;
/** The text for `handleCardEvent`, for a card that another engine draws. */
export declare function describeCardEvent(
  card: CardRenderData,
  action: string,
  input?: Record<string, unknown>,
): string;

export interface ChatRow extends Keyed {
  kind: 'user' | 'assistant' | 'thought' | 'steps' | 'card' | 'typing' | 'approval' | 'question' | 'outcome';
}

export interface MessageRow extends ChatRow {
  text: string;
  streaming: boolean;
}

export interface Step extends Keyed {
  status: TaskStatus;
  label: string;
  note: string;
  error: string;
  /** Its arguments and results, worked out only when the reader opens it. */
  details: () => string;
}

/** A plan's tasks, or one tool call. */
export interface StepsRow extends ChatRow {
  title: string;
  children: Step[];
}

export interface CardRow extends ChatRow {
  card: CardRenderData;
}

export interface ApprovalRow extends ChatRow {
  title: string;
  detail: string;
  answer: (approved: boolean) => void;
}

export interface QuestionRow extends CardRow {
  title: string;
  answer: (cardEvent: string) => void;
}

export interface OutcomeRow extends ChatRow {
  /** Empty unless the turn failed. */
  failure: string;
  detail: string;
  solvedInSettings: boolean;
  changes: string;
  facts: string;
  answer: string;
  /** Only on the latest turn. */
  retry?: () => void;
}

export interface ChatView {
  rows: ChatRow[];
  busy: boolean;
  loading: boolean;
  /** A fault that belongs to no turn, or empty. */
  problem: string;
}

/** A conversation as rows to draw. Its actions never reject: a refusal shows as `problem`. */
export declare class ChatSession {
  /** With a `name`, the conversation is kept on the device under it. Call `runtime.setContext` first. */
  constructor(runtime: DeviceRuntime, name?: string);
  view(): ChatView;
  /** `listener` is called at most every 50 ms, and always after the last change. */
  subscribe(listener: () => void): () => void;
  /** Answers whether the message was accepted. */
  send(text: string): Promise<boolean>;
  sendCardEvent(event: string): Promise<boolean>;
  stop(): Promise<boolean>;
  clear(): Promise<boolean>;
}
