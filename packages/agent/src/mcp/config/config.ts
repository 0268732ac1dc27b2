import type { CardRegistryEntry } from '../../cards/card.ts';
import type { Command } from '../../platform/stdio.ts';
import type { Problem } from '../../problems.ts';

/** A server as mcp.json has it. Other clients' spellings of these fields are read too. */
export interface McpServerEntry extends Partial<Command> {
  type?: string;
  url?: string;
  headers?: Record<string, string>;
  /** A client that was registered beforehand with the server's authorization server. */
  oauth?: { clientId?: string; clientSecret?: string };
  disabled?: boolean;
  /** Tools that run without approval, unless they are marked destructive. */
  autoApprove?: string[];
  /** Tools that are not offered at all. */
  disabledTools?: string[];
  /** Seconds to wait for a connection, and for a result or progress. */
  timeout?: number;
}

export interface HttpEndpoint extends Pick<McpServerEntry, 'oauth'> {
  transport: 'http' | 'sse';
  url: string;
  headers: Record<string, string>;
  /** No type was given, and clients disagree on what a bare `url` means, so the other transport is tried too. */
  guessed: boolean;
}

export type Endpoint = ({ transport: 'stdio' } & Command) | HttpEndpoint;

/** A server with its variables filled in. `endpoint` may hold secrets, and the rest is safe to show. */
export interface McpServerConfig {
  name: string;
  /** Absent only if the entry does not say enough to tell. */
  transport?: Endpoint['transport'];
  disabled: boolean;
  /** Absent if the server is disabled or has an `error`. */
  endpoint?: Endpoint;
  error?: string;
  autoApprove: string[];
  disabledTools: string[];
  timeoutMs?: number;
}

/** Here `tool` is the name that the server gives it, and `server` is needed only if several have that tool. */
export type McpCardConfig = CardRegistryEntry;

export interface McpConfig {
  servers: McpServerConfig[];
  cards: McpCardConfig[];
  problems: Problem[];
}

export type Variables = Readonly<Record<string, string | undefined>>;
