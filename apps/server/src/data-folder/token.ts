import path from 'node:path';
import { randomId } from '../random-id.ts';
import { readSecret, writeSecret } from './data-folder.ts';

/** The API's bearer token. A generated one is kept, so that a browser stays signed in across restarts. */
export async function loadToken(folder: string, environment: NodeJS.ProcessEnv): Promise<string> {
  const file = path.join(folder, 'token');
  const given = environment.MORTISE_TOKEN?.trim();
  const token = given || (await readSecret(file))?.trim();
  if (!token) {
    const generated = randomId(32);
    await writeSecret(file, `${generated}\n`);
    return generated;
  }
  if (/^[!-~]+$/.test(token)) return token;
  throw new Error(`The token in ${given ? 'MORTISE_TOKEN' : file} must be ASCII with no spaces, to fit in a header.`);
}
