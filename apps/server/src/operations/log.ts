import { printable, printableJson } from '../cli/printable.ts';

export const LOG_LEVELS = ['info', 'warn', 'error'] as const;
export type LogLevel = (typeof LOG_LEVELS)[number];

/** All that a line may say. No field is for a path, a header, a body or what a person, a model or a tool wrote. */
export interface LogFields {
  method?: string;
  /** The pattern, since the address of a webhook or of a published page is its secret. */
  route?: string;
  status?: number | string;
  code?: string;
  ms?: number;
  workspace?: string;
  run?: string;
  modelCalls?: number;
  inputTokens?: number;
  outputTokens?: number;
  traceId?: string;
  /** What is wrong with an MCP server, a skill or a tool's file. Whoever reports it has taken the secrets out. */
  problem?: string;
  /** What was thrown. Only its kind and its place are written. */
  error?: unknown;
}

let settings = { least: LOG_LEVELS.indexOf('warn'), json: false };

/** Until this is called, warnings and errors are written as text. */
export function configureLog(level: LogLevel, json: boolean): void {
  settings = { least: LOG_LEVELS.indexOf(level), json };
}

/** One line on stderr. `message` is our own sentence, and what varies goes in `fields`. */
export function log(level: LogLevel, message: string, { error, ...known }: LogFields = {}): void {
  if (LOG_LEVELS.indexOf(level) < settings.least) return;
  const fields = { ...known, ...(error !== undefined && { error: describe(error) }) };
  if (settings.json) console.error(printableJson({ time: new Date().toISOString(), level, message, ...fields }));
  else console.error(printable(message), ...(Object.keys(fields).length > 0 ? [fields] : []));
}

/** An error's message is left out, because parsers, drivers and providers quote their input in it. */
function describe(error: unknown, depth = 0): object {
  if (!(error instanceof Error)) return { name: typeof error };
  const {
    name,
    code,
    syscall,
    errstr,
    message,
    stack = '',
    cause,
  } = error as NodeJS.ErrnoException & { errstr?: string };
  const at = stack.slice(stack.indexOf(message) + message.length).match(/(?<=^ {4}at ).*/gm);
  const found = { name, code, syscall, sqlite: errstr, at, cause: cause && depth < 3 && describe(cause, depth + 1) };
  return Object.fromEntries(Object.entries(found).filter(([, value]) => value));
}
