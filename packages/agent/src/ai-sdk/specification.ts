// The part of the AI SDK's language model specification that we use, across its versions 2, 3 and 4.
// It is spelled out so that this package depends on none of them.

export interface AiSdkModel {
  readonly specificationVersion: 'v2' | 'v3' | 'v4';
  readonly provider: string;
  readonly modelId: string;
  doStream(options: never): PromiseLike<{ stream: ReadableStream<unknown> }>;
}

/** By provider, what it attached to a part and wants back with it, such as a signature. */
export type Metadata = Record<string, Record<string, unknown>>;

export interface FinishPart {
  type: 'finish';
  finishReason: string | { unified: string; raw?: string };
  usage: {
    inputTokens?: number | { total?: number; cacheRead?: number };
    outputTokens?: number | { total?: number };
    cachedInputTokens?: number;
  };
}

export interface BlockPart {
  type: `${'text' | 'reasoning'}-${'start' | 'delta' | 'end'}`;
  id: string;
  delta?: string;
  providerMetadata?: Metadata;
}

export type StreamPart =
  | BlockPart
  | { type: 'tool-input-start'; id: string; toolName: string }
  | { type: 'tool-input-delta'; id: string; delta: string }
  | { type: 'tool-call'; toolCallId: string; toolName: string; input: string; providerMetadata?: Metadata }
  | FinishPart
  | { type: 'error'; error: unknown };

/** Text or reasoning, as a prompt holds it. */
export interface Block {
  type: 'text' | 'reasoning';
  text: string;
  providerOptions?: Metadata;
}

/** The fields of the SDK's `APICallError`. */
export interface CallError {
  url?: string;
  statusCode?: number;
  responseBody?: string;
  responseHeaders?: Record<string, string>;
}
