export { browserStorage } from './browser-storage.ts';
export type { ChatRequest, Conversation, ConversationState } from './conversation.ts';
export { type ConversationRuntime, RuntimeConversation } from './runtime-conversation.ts';
export type { ConversationStorage, SavedTurn } from './saved-turn.ts';
