export { followEvents } from './follow-events.ts';
export { MortiseServer, type MortiseServerOptions, ServerRefusal } from './mortise-server.ts';
export type * from './protocol.ts';
export {
  type Connection,
  type ConversationAddress,
  ServerConversation,
  type ServerConversationOptions,
} from './server-conversation.ts';
