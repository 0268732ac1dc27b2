import type { AgentMessage, JsonSchema, Tool, UserMessage } from '@mortise/agent';

/** A tool that the client carries out. */
export interface ClientTool {
  name: string;
  description: string;
  parameters?: JsonSchema | null;
}

/** What a client with messages and tools of its own adds. It is stored on the request, so any process can resume the run. */
export interface ClientRequest extends UserMessage {
  client?: { messageId: string; tools: ClientTool[] };
}

/** A turn for a client that keeps the conversation itself. */
export interface ClientTurn {
  client: NonNullable<ClientRequest['client']>;
  /** What the model is shown, given the request and the history as they are stored. */
  show(message: UserMessage, history: AgentMessage[]): { message: UserMessage; history: AgentMessage[] };
}

/** Each pauses the run as a question does, and its answer is the result. */
export function clientToolsOf({ client }: ClientRequest): Tool[] {
  return (client?.tools ?? []).map(({ name, description, parameters }) => ({
    name,
    description,
    inputSchema: { type: 'object', ...parameters },
    callback: () => ({ content: [], _meta: { mortise: { ask: { text: `What did ${name} answer?` } } } }),
  }));
}
