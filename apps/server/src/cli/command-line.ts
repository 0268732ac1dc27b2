import { parseArgs } from 'node:util';
import { DEFAULT_PORT } from '../listen.ts';

export const HELP = `Mortise plans and builds pages on a low-code canvas.

Usage
  mortise [serve] [--port N] [--host H]          Serve the studio and print its URL
  mortise run "REQUEST" [--page FILE] [--json]   One turn in the terminal
  mortise mcp [--page FILE]                      Serve Mortise's tools over MCP on stdio
  mortise check FILE... [--json]                 Read pages, materials, workflows, CSV, mcp.json or skills; start nothing
  mortise secret [NAME HOST... | NAME --remove]  List workflows' secrets, or store one from stdin for these hosts
  mortise backup FILE                            Write all that the store holds to a new file
  mortise restore FILE                           Fill an empty store from such a file
  mortise password EMAIL                         Give an account a new password
  mortise doctor                                 Try the model and each MCP server

Options
  --port N       Default ${DEFAULT_PORT}, or a free port if that is taken
  --host H       Default 127.0.0.1. Beyond loopback, people sign in with accounts
  --public-url ORIGIN
                 What people open, if a proxy stands in front; turns accounts on
  --page FILE    The page to edit in place; created if absent
  --materials FILE
                 With --page: a TinyEngine bundle or lowcode-engine assets.json to build from
  --workflow FILE
                 For run: the workflow to edit instead
  --json         Print the outcome as one JSON object
  --data DIR     The data folder; default ~/.mortise
  --mcp FILE     An mcp.json, beside the data folder's; may be repeated
  --skills DIR   A folder of skills, beside the data folder's; may be repeated
  --tools FILE   A module that exports tools; may be repeated
  --allow-origin ORIGIN
                 A site on which a chat may use this server; may be repeated
  -h, --help     Show this
  -v, --version  Show the version

Environment
  MORTISE_BASE_URL  An OpenAI-compatible endpoint
  MORTISE_API_KEY   Its key
  MORTISE_MODEL     Its model, or a local one: FILE.gguf or hf:OWNER/REPOSITORY/FILE.gguf
  MORTISE_DATA      The data folder
  DATABASE_URL      A PostgreSQL database to keep the store in, which several servers can share
  MORTISE_TOKEN     The bearer token for /api, or with accounts for claiming the first; generated if unset
  MORTISE_PUBLIC_URL
                    The same as --public-url
  MORTISE_API_TOKEN For mcp: an API token, if the folder's server has accounts
  MORTISE_ALLOW_PRIVATE
                    Private addresses and ranges that workflows may reach, with commas between
  MORTISE_SECRETS_KEY
                    What encrypts workflows' secrets; generated if unset
  MORTISE_TRANSCRIPTION_URL, MORTISE_TRANSCRIPTION_MODEL, MORTISE_TRANSCRIPTION_KEY
                    An /audio/transcriptions endpoint for voice input, its model and its key
  MORTISE_TOKENS_PER_MONTH
                    The most model tokens that a workspace may use; no cap if unset
  MORTISE_LOG_LEVEL info, warn or error. docs/operations.md has traces and the other limits

Exit status: 0 success, 1 failure, 2 bad usage.`;

export class UsageError extends Error {}

export interface AgentOptions {
  data?: string;
  tools: string[];
  mcp: string[];
  skills: string[];
}
export type ServeOptions = AgentOptions & { host: string; port?: number; publicUrl?: string; embedders: string[] };
export type RunOptions = AgentOptions & {
  request: string;
  page?: string;
  materials?: string;
  workflow?: string;
  json: boolean;
};
export type McpOptions = AgentOptions & { page?: string; materials?: string };
export type SecretOptions = { data?: string; name?: string; hosts: string[] };
export type BackupOptions = { data?: string; file: string };
export type PasswordOptions = { data?: string; email: string };
export type CheckOptions = { files: string[]; json: boolean };

export type Invocation =
  | { command: 'help' | 'version' }
  | ({ command: 'serve' } & ServeOptions)
  | ({ command: 'run' } & RunOptions)
  | ({ command: 'mcp' } & McpOptions)
  | ({ command: 'check' } & CheckOptions)
  | ({ command: 'secret' } & SecretOptions)
  | ({ command: 'backup' | 'restore' } & BackupOptions)
  | ({ command: 'password' } & PasswordOptions)
  | ({ command: 'doctor' } & AgentOptions);

const OPTIONS = {
  port: { type: 'string' },
  host: { type: 'string' },
  'public-url': { type: 'string' },
  page: { type: 'string' },
  materials: { type: 'string' },
  workflow: { type: 'string' },
  remove: { type: 'boolean' },
  json: { type: 'boolean' },
  data: { type: 'string' },
  tools: { type: 'string', multiple: true },
  mcp: { type: 'string', multiple: true },
  skills: { type: 'string', multiple: true },
  'allow-origin': { type: 'string', multiple: true },
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean', short: 'v' },
} as const;

const AGENT = ['data', 'tools', 'mcp', 'skills'];
const COMMANDS = new Map([
  ['serve', ['port', 'host', 'public-url', 'allow-origin', ...AGENT]],
  ['run', ['page', 'materials', 'workflow', 'json', ...AGENT]],
  ['mcp', ['page', 'materials', 'data']],
  ['check', ['json']],
  ['doctor', AGENT],
  ['password', ['data']],
  ['secret', ['remove', 'data']],
  ['backup', ['data']],
  ['restore', ['data']],
]);

/** Throws a `UsageError` for anything that it does not understand. */
export function parseCommandLine(args: string[]): Invocation {
  const { values, positionals } = split(args);
  const [command = 'serve', ...operands] = positionals;
  if (values.help || command === 'help') return { command: 'help' };
  if (values.version) return { command: 'version' };

  const accepted = COMMANDS.get(command);
  if (!accepted) throw new UsageError(`There is no command "${command}". Use ${[...COMMANDS.keys()].join(', ')}.`);
  for (const [name, value] of Object.entries(values)) {
    if (!accepted.includes(name)) throw new UsageError(`"mortise ${command}" has no option --${name}.`);
    if ([value].flat().includes('')) throw new UsageError(`--${name} needs a value.`);
  }

  const { data, tools = [], mcp = [], skills = [], page, materials, workflow, json = false } = values;
  if (materials && !page) throw new UsageError('--materials are for a page in a file. Give --page too.');
  const agent = { data, tools, mcp, skills };
  if (command === 'run') {
    const [request = ''] = operands;
    if (page && workflow) throw new UsageError('Give --page or --workflow, not both.');
    if (operands.length === 1 && request.trim()) return { command, request, page, materials, workflow, json, ...agent };
    throw new UsageError('Give one request, in quotes: mortise run "Add a contact form" --page page.json');
  }
  if (command === 'secret') {
    const [name, ...hosts] = operands;
    if (operands.length === 1 ? values.remove : !values.remove) return { command, data, name, hosts };
    throw new UsageError('Name the secret and its hosts, or --remove: mortise secret CRM api.example.com < token.txt');
  }
  if (command === 'backup' || command === 'restore') {
    if (operands.length === 1 && operands[0]) return { command, data, file: operands[0] };
    throw new UsageError(`Name one file: mortise ${command} mortise.backup`);
  }
  if (command === 'password') {
    const [email] = operands;
    if (email && operands.length === 1) return { command, data, email };
    throw new UsageError("Give the account's email: mortise password name@example.com");
  }
  if (command === 'check') {
    if (operands.length > 0) return { command, files: operands, json };
    throw new UsageError('Name what to read: mortise check page.json mcp.json skills');
  }
  if (operands.length > 0) throw new UsageError(`"mortise ${command}" does not take "${operands[0]}".`);
  if (command === 'doctor') return { command, ...agent };
  if (command === 'mcp') return { command, page, materials, ...agent };
  const embedders = (values['allow-origin'] ?? []).map((origin) => parseOrigin(origin, '--allow-origin'));
  const { host = '127.0.0.1', 'public-url': url = process.env.MORTISE_PUBLIC_URL } = values;
  const publicUrl = url ? parseOrigin(url.trim(), '--public-url') : undefined;
  return { command: 'serve', host, port: parsePort(values.port), publicUrl, embedders, ...agent };
}

function split(args: string[]): ReturnType<typeof parseArgs<{ options: typeof OPTIONS; allowPositionals: true }>> {
  try {
    return parseArgs({ args, options: OPTIONS, allowPositionals: true });
  } catch (error) {
    throw new UsageError((error as Error).message);
  }
}

function parsePort(port: string | undefined): number | undefined {
  if (port === undefined) return undefined;
  if (/^\d+$/.test(port) && Number(port) <= 65_535) return Number(port);
  throw new UsageError(`--port takes a number from 0 to 65535, not "${port}".`);
}

/** It goes into a content security policy, so it may hold nothing but a name and a port. */
function parseOrigin(origin: string, option: string): string {
  if (/^https?:\/\/[\w.-]+(:\d+)?\/?$/i.test(origin) && URL.canParse(origin)) return new URL(origin).origin;
  throw new UsageError(`${option} takes one origin, such as http://localhost:5173, not "${origin}".`);
}
