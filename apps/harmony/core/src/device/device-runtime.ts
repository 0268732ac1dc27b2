import {
  AgentError,
  AgentRuntime,
  type AgentRuntimeConfig,
  LlmClient,
  type LlmClientConfig,
  type Model,
  type ModelReply,
  type ModelRequest,
  messageOf,
  providers,
  type ReplyListener,
} from '@mortise/agent';
import { readApiKey } from './api-keys.ts';

/** The shared client, with settings that may change and a key that may be in the asset store. */
class DeviceModel implements Model {
  config: LlmClientConfig;
  private made: { from: LlmClientConfig; client: LlmClient } | undefined;

  constructor(config: LlmClientConfig) {
    this.config = config;
  }

  async reply(request: ModelRequest, listener: ReplyListener): Promise<ModelReply> {
    const { config } = this;
    const apiKey = config.apiKey ?? (await storedKey(config));
    if (this.made?.from !== config || this.made.client.config.apiKey !== apiKey) {
      this.made = { from: config, client: new LlmClient({ ...config, apiKey }) };
    }
    return this.made.client.reply(request, listener);
  }
}

function storedKey({ baseUrl, provider }: LlmClientConfig): Promise<string | undefined> {
  const address = baseUrl?.trim() || providers.find(({ id }) => id === provider)?.baseUrl || '';
  return readApiKey(address).catch((cause) => {
    throw new AgentError(
      'not_configured',
      `The stored API key could not be read (${messageOf(cause)}). Save it again.`,
    );
  });
}

export class DeviceRuntime extends AgentRuntime {
  private readonly deviceModel: DeviceModel;

  constructor(config: AgentRuntimeConfig & LlmClientConfig = {}) {
    const model = new DeviceModel(config);
    super({ ...config, model });
    this.deviceModel = model;
  }

  useModel(config: LlmClientConfig): void {
    this.deviceModel.config = config;
  }
}
