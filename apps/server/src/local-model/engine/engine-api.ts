// The part of node-llama-cpp that we call. The package is installed on first use, so its own declarations are
// not here at build time; engine-api.test.ts has the compiler check these against them.

export interface Engine<OwnSequence = Sequence, OwnWrapper = ChatWrapper> {
  getLlama(options: {
    gpu: 'auto' | false;
    build: 'never';
    skipDownload: true;
    progressLogs: false;
    logger(level: string, message: string): void;
  }): Promise<Llama>;
  resolveChatWrapper(
    model: Weights,
    options: { customWrapperSettings: { qwen: { thoughts: 'discourage' }; gemma4: { reasoning: false } } },
  ): ChatWrapper;
  LlamaChat: new (options: { contextSequence: OwnSequence; chatWrapper: OwnWrapper }) => LlamaChat;
}

export interface Llama {
  readonly gpu: string | false;
  readonly cpuMathCores: number;
  maxThreads: number;
  loadModel(options: { modelPath: string; loadSignal?: AbortSignal }): Promise<Weights>;
}

export interface Weights {
  readonly tokenizer: unknown;
  createContext(options: {
    contextSize: { min: number; max: number };
    createSignal?: AbortSignal;
  }): Promise<{ getSequence(): Sequence }>;
  dispose(): Promise<void>;
}

/** The tokens that the model has read, with its memory of them. */
export interface Sequence {
  readonly contextSize: number;
  readonly nextTokenIndex: number;
  readonly tokenMeter: { readonly usedOutputTokens: number };
  /** Forgets everything after the first difference from `tokens`. */
  adaptStateToTokens(tokens: number[], allowShift: false): Promise<void>;
  evaluateWithoutGeneratingNewTokens(tokens: number[]): Promise<void>;
  /** Recurrent and hybrid models can go back only to a checkpoint. For other models this does nothing. */
  takeCheckpoint(): Promise<void>;
  clearHistory(): Promise<void>;
  saveStateToFile(file: string): Promise<unknown>;
  loadStateFromFile(file: string, risk: { acceptRisk: true }): Promise<void>;
}

export interface ChatWrapper {
  generateContextState(options: {
    chatHistory: readonly ChatItem[];
    availableFunctions: ChatFunctions;
    documentFunctionParams: boolean;
  }): { contextText: { tokenize(tokenizer: unknown): number[] } };
}

export interface LlamaChat {
  generateResponse(history: ChatItem[], options: GenerateOptions): Promise<{ metadata: { stopReason: string } }>;
}

export interface GenerateOptions {
  functions: ChatFunctions;
  documentFunctionParams: boolean;
  signal: AbortSignal;
  maxTokens: number;
  temperature: number;
  repeatPenalty: false;
  onResponseChunk(chunk: { text: string; segmentType?: string }): void;
  onFunctionCallParamsChunk(chunk: { callIndex: number; functionName: string; paramsChunk: string }): void;
}

export type ChatItem =
  | { type: 'system'; text: string }
  | { type: 'user'; text: string }
  | { type: 'model'; response: (string | ChatCall)[] };

export interface ChatCall {
  type: 'functionCall';
  name: string;
  params: unknown;
  result: unknown;
  startsNewChunk: boolean;
}

export type ChatFunctions = Record<string, { description: string; params: GrammarSchema }>;

/** The dialect of JSON Schema that the engine makes a grammar from. Every listed property is required. */
export type GrammarSchema =
  | { type: 'string' | 'number' | 'integer' | 'boolean' | 'null' }
  | { enum: (string | number | boolean | null)[] }
  | { oneOf: GrammarSchema[] }
  | { type: 'array'; items?: GrammarSchema; minItems?: number; maxItems?: number }
  | { type: 'object'; properties: Record<string, GrammarSchema>; additionalProperties?: GrammarSchema | true };
