import { createHmac } from 'node:crypto';
import { randomId } from '../random-id.ts';
import type { Settings } from './settings.ts';

export const TOKEN = 'token';

/** The API's bearer token. A generated one is kept, so that a browser stays signed in across restarts. */
export async function loadToken(settings: Settings, environment: NodeJS.ProcessEnv): Promise<string> {
  const given = environment.MORTISE_TOKEN?.trim();
  if (!given) await settings.create(TOKEN, `${randomId(32)}\n`);
  const token = given || ((await settings.read(TOKEN)) ?? '').trim();
  if (/^[!-~]+$/.test(token)) return token;
  const place = given ? 'MORTISE_TOKEN' : settings.placeOf(TOKEN);
  throw new Error(`The token in ${place} must be ASCII with no spaces, to fit in a header, and not empty.`);
}

/** New at each start, unless the link that one process prints may be opened through another. */
export function signInCodeFor(token: string, { isShared }: Settings): string {
  return isShared ? createHmac('sha256', token).update('sign-in').digest('base64url').slice(0, 22) : randomId(16);
}
