import { ServerRefusal } from '@mortise/chat';
import { Api } from '../api/api.ts';

const TOKEN = 'mortise.token';

export type SignIn = { token: string } | { token?: undefined; codeRefused: boolean };

export function codeInAddress(): string | null {
  return new URLSearchParams(location.hash.slice(1)).get('code');
}

/** Trades the code in the address for a token, or falls back on the token of an earlier visit. */
export async function signIn(): Promise<SignIn> {
  const code = codeInAddress();
  if (code !== null) {
    try {
      const { token } = await new Api().signIn(code);
      localStorage.setItem(TOKEN, token);
    } catch (error) {
      // While the server is away the code stays in the address, for another try.
      if (!(error instanceof ServerRefusal)) throw error;
    }
    history.replaceState(null, '', location.pathname + location.search);
  }
  const token = localStorage.getItem(TOKEN);
  return token ? { token } : { codeRefused: code !== null };
}

/** Another tab may have signed in since, and its token must stay. */
export function forgetToken(token: string): void {
  if (localStorage.getItem(TOKEN) === token) localStorage.removeItem(TOKEN);
}
