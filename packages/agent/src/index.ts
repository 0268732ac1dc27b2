export { type ChatState, emptyChat, type Turn, type TurnPart } from './chat/chat-state.ts';
export { reduceChat } from './chat/reduce-chat.ts';
export { AgentError, type AgentErrorCode, messageOf } from './errors.ts';
export { type JsonPath, PartialJson, type PartialJsonListener } from './json/partial-json.ts';
export type * from './messages/message.ts';
export type * from './model/model.ts';
export { type ReActRound, type Task, TaskStatus, type ToolActivity } from './planning/task.ts';
export { type AgentEvent, AgentPhase, AgentState, type RunEnd, type RunStatus } from './run/events.ts';
export type * from './tools/tool.ts';
