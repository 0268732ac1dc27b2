import { McpConfigLoader } from '@mortise/agent';

export {
  AgentError,
  AgentPhase,
  AgentState,
  askUser,
  CardRegistry,
  CardRenderer,
  LlmClient,
  messageOf,
  providers,
  TaskStatus,
  ToolExecutor,
  ToolRegistry,
} from '@mortise/agent';
export { describeCardEvent, watchCard } from './cards/card-session.ts';
export { ChatSession } from './chat/chat-session.ts';
export { hasApiKey, saveApiKey } from './device/api-keys.ts';
export { DeviceRuntime } from './device/device-runtime.ts';
export { connectHost } from './device/host.ts';
export { trustRedirectsFrom } from './device/redirects.ts';
export { useLanguage } from './language.ts';
export { MarkdownRows } from './markdown/markdown-rows.ts';

export const loadMcpConfig = McpConfigLoader.loadConfig;
