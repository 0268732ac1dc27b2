import { AgentError, LlmClient, type Model } from '@mortise/agent';
import type { ConnectionTest, Endpoint } from '../api/schemas.ts';
import { type LocalModelOptions, openLocalModel } from '../local-model/index.ts';
import type { ModelChoice } from './choice.ts';
import { hideKey } from './hide-key.ts';

export interface OpenModel {
  model: Model;
  /** A local model, which needs worked examples and as few tools as possible. */
  small: boolean;
  close(): Promise<void>;
}

export async function openModel(choice: ModelChoice, options: LocalModelOptions): Promise<OpenModel> {
  if (choice.kind === 'endpoint') {
    const { baseUrl, model, apiKey } = choice;
    return { model: hideKey(new LlmClient({ baseUrl, model, apiKey }), apiKey), small: false, close: async () => {} };
  }
  const model = await openLocalModel(choice.model, options);
  return { model, small: true, close: () => model.close() };
}

/** One real request, as small as providers allow: only that shows that address, key and model all work. */
export async function testConnection({ baseUrl, model, apiKey }: Endpoint): Promise<ConnectionTest> {
  const client = new LlmClient({ baseUrl, model, apiKey, maxRetries: 0, maxOutputTokens: 16, idleTimeoutMs: 30_000 });
  try {
    await client.chat([{ role: 'user', content: 'Say OK.' }]);
    return { ok: true };
  } catch (error) {
    if (!(error instanceof AgentError)) throw error;
    return { ok: false, error: { code: error.code, message: error.message } };
  }
}
