import { existsSync, readFileSync } from 'node:fs';
import type { Readable } from 'node:stream';
import { parseEnv } from 'node:util';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import pidtree from 'pidtree';
import type { Command, OpenProcess, ProcessTransport } from './stdio.ts';

const LAST_WORDS_LENGTH = 1500;

/** As a subclass it is also spared the SDK's habit of starting each server twice, once only to ask its version. */
class ServerProcess extends StdioClientTransport implements ProcessTransport {
  lastWords = '';
  private closing: Promise<void> | undefined;

  constructor({ command, args, env, envFile, cwd }: Command) {
    const fromFile = envFile
      ? (parseEnv(new TextDecoder().decode(readFileSync(envFile))) as Record<string, string>)
      : {};
    super({ command, args, cwd, env: { ...fromFile, ...env }, stderr: 'pipe' });
    (this.stderr as Readable).setEncoding('utf8').on('data', (text: string) => {
      this.lastWords = (this.lastWords + text).slice(-LAST_WORDS_LENGTH);
    });
  }

  override close(): Promise<void> {
    this.closing ??= this.endTree();
    return this.closing;
  }

  /** A launcher such as npx or a shell script can end and leave the real server running. */
  private async endTree(): Promise<void> {
    const descendants = this.pid ? await pidtree(this.pid).catch(() => []) : [];
    await super.close();
    for (const pid of descendants) {
      try {
        process.kill(pid, 'SIGKILL');
      } catch {
        // It ended with its parent.
      }
    }
  }
}

export const openProcess: OpenProcess = (command) => {
  // The system reports a missing folder as a missing command.
  if (command.cwd && !existsSync(command.cwd)) throw new Error(`its folder, ${command.cwd}, does not exist`);
  return new ServerProcess(command);
};
