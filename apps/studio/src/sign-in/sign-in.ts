import { ServerRefusal } from '@mortise/chat';
import { enterStudio } from '../accounts/standing.ts';
import { Api } from '../api/api.ts';

const TOKEN = 'mortise.token';

/** Secrets travel in the fragment, which no server or proxy sees. */
export function inAddress(name: 'code' | 'invite'): string | null {
  return new URLSearchParams(location.hash.slice(1)).get(name);
}

/** On a server with no accounts, trades the code in the address for the token. Answers whether a code was refused. */
export async function redeemCode(): Promise<boolean> {
  const code = inAddress('code');
  if (code === null) return false;
  const signedIn = await new Api().signIn(code).catch((error) => {
    // While the server is away the code stays in the address, for another try.
    if (!(error instanceof ServerRefusal)) throw error;
  });
  if (signedIn) keepToken(signedIn.token);
  history.replaceState(null, '', location.pathname + location.search);
  return !signedIn;
}

/** The server's token, or a person's session. */
export function keptToken(): string | undefined {
  return localStorage.getItem(TOKEN) ?? undefined;
}

export function keepToken(token: string): void {
  localStorage.setItem(TOKEN, token);
}

/** Another tab may have signed in since, and its token must stay. */
export function forgetToken(token: string): void {
  if (keptToken() === token) localStorage.removeItem(TOKEN);
}

/** This browser forgets the session even if the server cannot be told. */
export async function signOut(): Promise<void> {
  const api = new Api(keptToken());
  localStorage.removeItem(TOKEN);
  await api.request('DELETE', '/session').catch(() => {});
  enterStudio();
}
