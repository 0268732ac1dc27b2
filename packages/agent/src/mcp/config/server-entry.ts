import { isRecord } from '../../json/values.ts';
import type { Endpoint, HttpEndpoint, McpServerConfig, Variables } from './config.ts';
import { type Entry, EntryError, type KeyPath } from './entry.ts';
import { expand } from './variables.ts';

type Transport = Endpoint['transport'];
type Fill = (text: string, ...at: KeyPath) => string;

const TYPE_KEYS = ['type', 'transport', 'transportType'];
const URL_KEYS = ['url', 'serverUrl', 'httpUrl', 'baseUrl'];
/** They describe a server, and change nothing about how it runs. */
const DESCRIPTIVE_KEYS = ['name', 'description', 'version', 'gallery', 'dev', 'icon', 'source'];
/** Cline counts `timeout` in seconds, up to an hour. Clients that count milliseconds write larger numbers. */
const MOST_SECONDS = 3600;

/** Fills in `server` as far as the entry allows, so that one that fails still has its name and transport. */
export function readServer(entry: Entry, server: McpServerConfig, variables: Variables): void {
  server.disabled = entry.flag('disabled') === true || entry.flag('enabled', 'isActive') === false;
  const { transport, guessed } = transportOf(entry);
  server.transport = transport;
  if (server.disabled) return;

  server.autoApprove = entry.list('autoApprove', 'alwaysAllow');
  server.disabledTools = entry.list('disabledTools', 'excludeTools');
  const isPositive = (value: unknown): value is number | string =>
    (typeof value === 'number' || typeof value === 'string') && Number(value) > 0;
  const timeout = Number(entry.read(['timeout'], 'a number of seconds', isPositive));
  if (timeout) server.timeoutMs = timeout > MOST_SECONDS ? timeout : timeout * 1000;
  entry.key(...DESCRIPTIVE_KEYS);

  const fill: Fill = (text, ...at) => expand(text, variables, at);
  server.endpoint = transport === 'stdio' ? readCommand(entry, fill) : { transport, guessed, ...readUrl(entry, fill) };
}

function transportOf(entry: Entry): { transport: Transport; guessed: boolean } {
  const type = entry.text(...TYPE_KEYS);
  const url = entry.text(...URL_KEYS);
  const command = entry.text('command');
  if (type) {
    const transport = type.toLowerCase().replace(/^streamable[-_]?/, '');
    if (transport === 'stdio' || transport === 'http' || transport === 'sse') return { transport, guessed: false };
    throw new EntryError(`its type, "${type}", is not "stdio", "http" or "sse".`, entry.key(...TYPE_KEYS) ?? '');
  }
  if (command && url) throw new EntryError('it has both a "command" and a "url". Remove one, or give a "type".');
  if (url) return { transport: /\/sse\/?($|\?)/.test(url) ? 'sse' : 'http', guessed: true };
  if (command) return { transport: 'stdio', guessed: false };
  throw new EntryError('it needs a "command" to start or a "url" to connect to.');
}

function readCommand(entry: Entry, fill: Fill): Endpoint {
  const text = (key: string): string | undefined => fill(entry.text(key) ?? '', key).trim() || undefined;
  const command = text('command');
  if (!command) throw new EntryError('it needs a "command" to start.');
  return {
    transport: 'stdio',
    command,
    args: entry.list('args').map((argument, index) => fill(argument, 'args', index)),
    env: fillMap(entry, 'env', fill),
    envFile: text('envFile'),
    cwd: text('cwd'),
  };
}

function readUrl(entry: Entry, fill: Fill): Pick<HttpEndpoint, 'url' | 'headers' | 'oauth'> {
  const key = entry.key(...URL_KEYS) ?? 'url';
  const url = fill(entry.text(key) ?? '', key).trim();
  // Neither message quotes the value: it may hold a key.
  if (!/^https?:\/\/[^/@]+($|[/?])/i.test(url)) {
    throw new EntryError(`"${key}" must start with http:// or https://, and have no user name or password.`, key);
  }
  const headers = fillMap(entry, 'headers', (text, ...at) => {
    const value = fill(text, ...at).trim();
    if (/[^\t -~]/.test(value)) throw new EntryError(`the header "${at[1]}" may hold only one line of ASCII.`, ...at);
    return value;
  });
  const client = entry.read(['oauth'], 'an object', isRecord);
  const secret = (name: string): string | undefined => fill(String(client?.[name] ?? ''), 'oauth', name) || undefined;
  return { url, headers, oauth: client && { clientId: secret('clientId'), clientSecret: secret('clientSecret') } };
}

function fillMap(entry: Entry, key: string, fill: Fill): Record<string, string> {
  const pairs = Object.entries(entry.map(key));
  return Object.fromEntries(pairs.map(([name, value]) => [name, fill(String(value), key, name)]));
}
