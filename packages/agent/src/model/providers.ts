/** Where a provider departs from plain Chat Completions. */
export interface Quirks {
  /** Added to every request. An `undefined` removes a field that would otherwise be sent. */
  body?: Record<string, unknown>;
  /** Added to requests that have tools, for the models that match. */
  bodyWithTools?: { models?: RegExp; body: Record<string, unknown> };
  /** The name of the output limit, if not `max_tokens`. */
  outputLimit?: string;
  /** Every assistant message must carry `reasoning_content`, even an empty one. */
  needsReasoningContent?: boolean;
  /** Every schema must state its type, and never beside `anyOf`. */
  needsSchemaTypes?: boolean;
  refusesRecursiveSchemas?: boolean;
  /** Schemas compile into a grammar, which patterns and large bounds can break. */
  compilesSchemas?: boolean;
}

export interface Provider {
  id: string;
  name: string;
  baseUrl: string;
  /** A model to start with. Empty where the user's own server decides. */
  model: string;
  needsKey: boolean;
  /** Model names that bring these quirks along through a gateway that we do not know. */
  family?: RegExp;
  quirks?: Quirks;
}

export const DEFAULT_MODEL = 'deepseek-flash';

const hosted = (id: string, name: string, address: string, model: string): Provider => ({
  id,
  name,
  baseUrl: `https://${address}`,
  model,
  needsKey: true,
});

const selfHosted = (id: string, name: string, port: number): Provider => ({
  id,
  name,
  baseUrl: `http://localhost:${port}/v1`,
  model: '',
  needsKey: false,
});

export const providers: readonly Provider[] = [
  {
    ...hosted('deepseek', 'DeepSeek', 'api.deepseek.com', DEFAULT_MODEL),
    family: /^deepseek-[^/]*$/,
    quirks: { needsReasoningContent: true },
  },
  {
    ...hosted('openai', 'OpenAI', 'api.openai.com/v1', 'gpt-5.4'),
    family: /^(gpt-\d|o\d)/,
    quirks: {
      outputLimit: 'max_completion_tokens',
      bodyWithTools: { models: /^gpt-(5\.([6-9]|\d\d)|[6-9])/, body: { reasoning_effort: 'none' } },
    },
  },
  hosted('anthropic', 'Anthropic', 'api.anthropic.com/v1', 'claude-sonnet-4-6'),
  {
    ...hosted('gemini', 'Gemini', 'generativelanguage.googleapis.com/v1beta/openai', 'gemini-flash-latest'),
    family: /gemini/,
    quirks: { needsSchemaTypes: true, refusesRecursiveSchemas: true },
  },
  hosted('qwen', 'Qwen', 'dashscope.aliyuncs.com/compatible-mode/v1', 'qwen3-max'),
  {
    ...hosted('kimi', 'Kimi', 'api.moonshot.cn/v1', 'kimi-k2.5'),
    family: /kimi|moonshot/,
    quirks: { needsSchemaTypes: true, needsReasoningContent: true },
  },
  {
    ...hosted('glm', 'GLM', 'open.bigmodel.cn/api/paas/v4', 'glm-4.7'),
    family: /^glm-/,
    quirks: { bodyWithTools: { body: { tool_stream: true } } },
  },
  {
    ...hosted('mistral', 'Mistral', 'api.mistral.ai/v1', 'mistral-medium-latest'),
    quirks: { body: { stream_options: undefined } },
  },
  hosted('groq', 'Groq', 'api.groq.com/openai/v1', 'openai/gpt-oss-120b'),
  hosted('openrouter', 'OpenRouter', 'openrouter.ai/api/v1', 'anthropic/claude-sonnet-4.6'),
  selfHosted('ollama', 'Ollama', 11434),
  selfHosted('vllm', 'vLLM', 8000),
  { ...selfHosted('llama.cpp', 'llama.cpp', 8080), quirks: { compilesSchemas: true } },
];

/** The host and port of a URL, without any credentials. */
export function hostOf(url: string): string {
  return /^\w+:\/\/(?:[^/]*@)?([^/?#]*)/.exec(url)?.[1] ?? url;
}

/** Recognises a provider by its address, or failing that by the model's name. */
export function findProvider(baseUrl: string, model: string): Provider | undefined {
  const host = hostOf(baseUrl).replace('127.0.0.1', 'localhost');
  return (
    providers.find((provider) => hostOf(provider.baseUrl) === host) ??
    providers.find((provider) => provider.family?.test(model))
  );
}
