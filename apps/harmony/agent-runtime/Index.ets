export { AgentRuntime, McpConfigLoader } from './src/main/ets/AgentRuntime';
export {
  AgentError,
  AgentPhase,
  AgentState,
  askUser,
  CardRegistry,
  CardRenderer,
  ChatSession,
  hasApiKey,
  LlmClient,
  messageOf,
  providers,
  saveApiKey,
  TaskStatus,
  ToolExecutor,
  ToolRegistry,
  trustRedirectsFrom,
} from './src/main/ets/dist/core';
export type {
  AgentMessage,
  AgentRunCallbacks,
  AgentRuntimeConfig,
  CardRegistryEntry,
  CardRenderData,
  ChatView,
  LlmClientConfig,
  Logger,
  McpConnections,
  ModelReply,
  Problem,
  Provider,
  Question,
  ReActRound,
  RunResult,
  Task,
  Tool,
  ToolActivity,
  ToolAnnotations,
  ToolCall,
  ToolContent,
  ToolContext,
  ToolDefinition,
  ToolOutput,
  ToolProgress,
  ToolResult,
  Usage,
  ValidCall,
} from './src/main/ets/dist/core';
export { AgentChatView } from './src/main/ets/ui/AgentChatView';
export { CardHandle, FlexCardView } from './src/main/ets/ui/cards/FlexCardView';
export { ChainOfThought } from './src/main/ets/ui/trace/ChainOfThought';
export { ChatInputBar } from './src/main/ets/ui/ChatInputBar';
export { ChatMessageList } from './src/main/ets/ui/ChatMessageList';
export { MarkdownRenderer } from './src/main/ets/ui/markdown/MarkdownRenderer';
export { MessageBubble } from './src/main/ets/ui/MessageBubble';
export { TypingDots } from './src/main/ets/ui/TypingDots';
