import type { Transport } from '@modelcontextprotocol/client';

export interface Command {
  command: string;
  args: string[];
  /** Added to the few variables, such as PATH and HOME, that every process needs. */
  env: Record<string, string>;
  /** A dotenv file. `env` overrides it. */
  envFile?: string;
  cwd?: string;
}

/** An MCP server as a child process. `close` resolves when it has ended, with all that it started. */
export interface ProcessTransport extends Transport {
  /** The end of its standard error, which is where a server says why it died. */
  readonly lastWords: string;
}

export type OpenProcess = (command: Command) => ProcessTransport;
