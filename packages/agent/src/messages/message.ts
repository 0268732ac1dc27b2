/** One entry of a conversation. Plain JSON: store it as it is, and pass it back as history. */
export type AgentMessage = SystemMessage | UserMessage | AssistantMessage | ToolMessage;

export interface SystemMessage {
  role: 'system';
  content: string;
}

/** What the runtime keeps beside the results in a message. No model is sent it. */
export interface ResultRecord {
  reads?: Read[];
  /** By call id, the whole of each result that `content` has only the beginning of. */
  full?: Record<string, string>;
  /** Compaction leaves this message whole. */
  keep?: true;
}

export interface UserMessage extends ResultRecord {
  role: 'user';
  content: string;
  /** `https:` or `data:` URLs. */
  images?: string[];
  /** Set when the runtime wrote this, not the user: the opening read, or a plan's progress. */
  note?: true;
  /** Set on a resumed run's request: the run's messages supersede those that it gave when it paused. */
  resumed?: true;
}

export interface AssistantMessage {
  role: 'assistant';
  content: string;
  reasoning?: string;
  toolCalls?: ToolCall[];
  /** Set on the message that says what a paused run waits for. */
  paused?: true;
  /** Fields that the provider wants back unchanged, such as signed reasoning. */
  echo?: Record<string, unknown>;
}

export interface ToolMessage extends ResultRecord {
  role: 'tool';
  toolCallId: string;
  name: string;
  content: string;
  isError?: true;
}

export interface ToolCall {
  id: string;
  name: string;
  /** JSON text, exactly as the model wrote it. */
  arguments: string;
  echo?: Record<string, unknown>;
}

/**
 * What a message showed the model of a document. It lives on that message, so the record of reads
 * is stored with the conversation and loses an entry exactly when the model loses the text.
 */
export interface Read {
  document: string;
  revision: number;
  /** The run, or the MCP connection, that made the read. */
  run: string;
  /** Keys of the fields whose values were shown. An item's bare id stands for all its own fields. */
  shown: string[];
}
