import { messageOf } from '@mortise/agent';
import type { Api } from '../api/api.ts';

const PENDING = 'mortise.signing-in';

/** How a sign-in that this tab has just come back from went. */
export interface SignInOutcome {
  failure?: string;
}

/** Leaves the studio for the server's own page, in this tab, which no pop-up blocker minds. */
export async function beginSignIn(api: Api, server: string): Promise<void> {
  const { url } = await api.json<{ url: string }>('POST', pathOf(server));
  sessionStorage.setItem(PENDING, JSON.stringify({ server, from: location.pathname + location.search }));
  location.assign(url);
}

/** Call it before anything reads the address, which it puts back as it was. */
export async function finishSignIn(api: Api): Promise<SignInOutcome | undefined> {
  const [pending, query] = [sessionStorage.getItem(PENDING), location.search];
  if (pending === null || !new URLSearchParams(query).has('state')) return undefined;
  const { server, from } = JSON.parse(pending);
  sessionStorage.removeItem(PENDING);
  history.replaceState(null, '', from);
  return api.request('PUT', pathOf(server), { query }).then(
    () => ({}),
    (error) => ({ failure: messageOf(error) }),
  );
}

function pathOf(server: string): string {
  return `/mcp-servers/${encodeURIComponent(server)}/sign-in`;
}
