import { SdkError, SdkErrorCode, SdkHttpError, SseError } from '@modelcontextprotocol/client';
import { messageOf } from '../../errors.ts';
import type { Endpoint } from '../config/config.ts';
import { replaceSecrets } from '../config/secret-parts.ts';

const MOST_LENGTH = 600;
/** Shorter values are settings such as "true", and hiding those would garble the message. */
const SHORTEST_SECRET = 8;

export function httpStatusOf(error: unknown): number | undefined {
  if (error instanceof SdkHttpError) return error.status;
  if (error instanceof SseError) return error.code;
  // The old transport's POST says it only in words.
  return Number(/^Error POSTing to endpoint \(HTTP (\d+)/.exec(messageOf(error))?.[1]) || undefined;
}

/** The other end went away, or made no sense of the first request. */
export function wasCutOff(error: unknown): boolean {
  const codes: unknown[] = [SdkErrorCode.ConnectionClosed, SdkErrorCode.EraNegotiationFailed];
  return error instanceof SdkError && codes.includes(error.code);
}

/** Why a server failed. This reaches logs, screens and the model, so what may be a secret is taken out. */
export function explain(error: unknown, endpoint: Endpoint, lastWords = ''): string {
  const hide = (text: string): string =>
    secretsOf(endpoint).reduce((rest, secret) => rest.replaceAll(secret, '[hidden]'), text);
  const cause = hide(causeOf(error, endpoint))
    .slice(0, MOST_LENGTH)
    .replace(/\.?\s*$/, '.');
  return lastWords.trim() ? `${cause} It last wrote:\n${hide(lastWords.trim())}` : cause;
}

function causeOf(error: unknown, endpoint: Endpoint): string {
  let root = error;
  while (root instanceof Error && root.cause) root = root.cause;
  const code = (root as { code?: unknown } | undefined)?.code;
  if (endpoint.transport === 'stdio') {
    if (wasCutOff(error)) return 'its process ended';
    if (!/^spawn .* ENOENT$/.test(messageOf(root))) return messageOf(error);
    const advice = endpoint.command.includes(' ') ? 'Put its arguments in "args"' : 'Install it, or give its full path';
    return `the command "${endpoint.command}" was not found. ${advice}`;
  }
  const status = httpStatusOf(error);
  if (status === 401 || status === 403) return `it refused access (HTTP ${status}). Check the key in its "headers"`;
  if (status === 404) return 'it answered HTTP 404. Check its "url"';
  if (status) return `it answered HTTP ${status}. ${messageOf(error)}`;
  return root === error ? messageOf(error) : `it cannot be reached (${messageOf(root) || code})`;
}

function secretsOf(endpoint: Endpoint): string[] {
  const values =
    endpoint.transport === 'stdio'
      ? [...Object.values(endpoint.env), ...secretsAmong(endpoint.args)]
      : [
          ...Object.values(endpoint.headers),
          ...endpoint.url.split(/[?&][^=&]*=/).slice(1),
          endpoint.oauth?.clientSecret ?? '',
        ];
  return values
    .map((value) => value.replace(/^(Bearer|Basic) /i, ''))
    .filter(({ length }) => length >= SHORTEST_SECRET);
}

function secretsAmong(args: string[]): string[] {
  const found: string[] = [];
  const note = (secret: string): string => {
    // A server may print the password of `user:password` on its own.
    found.push(secret, secret.slice(secret.indexOf(':') + 1));
    return '';
  };
  for (const [index, arg] of args.entries()) replaceSecrets(arg, note, args[index - 1]);
  return found;
}
