/** A Chat Completions chunk, or a whole completion, with every variation that providers are known to send. */
export interface Chunk {
  choices?: {
    delta?: Delta | null;
    message?: Delta;
    finish_reason?: string | null;
    usage?: WireUsage;
    error?: unknown;
  }[];
  usage?: WireUsage | null;
  error?: unknown;
}

export interface Delta {
  content?: string | ContentPart[] | null;
  refusal?: string | null;
  reasoning_content?: string | null;
  reasoning?: string | null;
  reasoning_details?: ReasoningDetail[] | null;
  tool_calls?: CallFragment[] | null;
}

export interface ContentPart {
  text?: string;
  thinking?: ContentPart[];
}

export interface ReasoningDetail {
  type?: string;
  index?: number;
  text?: string;
  summary?: string;
  signature?: string;
}

export interface CallFragment {
  index?: number | null;
  id?: string | null;
  function?: { name?: string | null; arguments?: unknown };
  extra_content?: unknown;
}

export interface WireUsage {
  prompt_tokens?: number;
  completion_tokens?: number;
  prompt_tokens_details?: { cached_tokens?: number } | null;
  prompt_cache_hit_tokens?: number;
  cached_tokens?: number;
}
