import type { AuthOptions, AuthProvider } from '@modelcontextprotocol/client';
import { messageOf } from '@mortise/agent';
import { Credentials, type HttpEndpoint } from '@mortise/agent/mcp';
import type { Settings } from '../data-folder/settings.ts';
import { randomId } from '../random-id.ts';
import { Refusal } from '../refusal.ts';
import type { SealedSettings } from '../workflows/secrets/sealed-settings.ts';

interface SignIn {
  /** Tokens go only to the address that they were got for. */
  url: string;
  redirectUrl: string;
  saved: Credentials['saved'];
  /** While a person is at the other site. */
  state?: string;
}

type Challenge = Pick<AuthOptions, 'resourceMetadataUrl' | 'scope'>;

const STAMP = 'last-sign-in';
/** Not loaded by a server that has no MCP servers. */
const sdk = (): Promise<typeof import('@modelcontextprotocol/client')> => import('@modelcontextprotocol/client');

/**
 * OAuth with one workspace's remote MCP servers. Each step leaves its state encrypted in the store, so the next can go
 * through another process, and no connection waits for a person.
 */
export class McpSignIns {
  private readonly settings: Settings;
  private readonly sealed: SealedSettings;
  private readonly fetchFn: typeof fetch;
  /** What each server said when it refused this process. */
  private readonly challenges = new Map<string, Challenge>();
  private readonly refreshes = new Map<string, Promise<boolean>>();

  constructor(settings: Settings, sealed: SealedSettings, fetchFn: typeof fetch) {
    this.settings = settings;
    this.sealed = sealed;
    this.fetchFn = fetchFn;
  }

  /** Changes with each sign-in, which is how other processes know to connect again. */
  stamp(): Promise<string | undefined> {
    return this.settings.read(STAMP);
  }

  isWantedBy(server: string): boolean {
    return this.challenges.has(server);
  }

  providerFor(server: string, endpoint: HttpEndpoint): AuthProvider {
    this.challenges.delete(server);
    return {
      token: async () => (await this.read('tokens', server, endpoint))?.saved.tokens?.access_token,
      onUnauthorized: async ({ response }): Promise<void> => {
        const { resourceMetadataUrl, scope } = (await sdk()).extractWWWAuthenticateParams(response);
        // A refresh token may work only once, so calls that were refused together share one refresh.
        const refresh =
          this.refreshes.get(server) ??
          this.refresh(server, endpoint, { resourceMetadataUrl, scope }).finally(() => this.refreshes.delete(server));
        this.refreshes.set(server, refresh);
        if (await refresh) return;
        this.challenges.set(server, { resourceMetadataUrl, scope });
        throw new Error('it refused access (HTTP 401). Sign in to it in the studio, or check the key in its "headers"');
      },
    };
  }

  /** Answers the page to send the person to. */
  async begin(server: string, endpoint: HttpEndpoint, redirectUrl: string): Promise<string> {
    const credentials = new Credentials({ redirectUrl }, endpoint.oauth);
    await this.authorise(credentials, endpoint, this.challenges.get(server)).catch(refuse);
    const { page, saved } = credentials;
    if (!page || !/^https?:$/.test(page.protocol)) return refuse('it gave no web page to sign in at');
    const state = page.searchParams.get('state') ?? undefined;
    await this.sealed.write(nameOf('pending', server), {
      url: endpoint.url,
      redirectUrl,
      saved,
      state,
    } satisfies SignIn);
    return page.href;
  }

  /** `reply` is the query that the person came back with. */
  async finish(server: string, endpoint: HttpEndpoint, reply: URLSearchParams): Promise<void> {
    const pending = await this.read('pending', server, endpoint);
    if (!pending || pending.state !== reply.get('state'))
      throw new Refusal('invalid_request', 'This reply is not to the latest sign-in. Sign in again.');
    await this.settings.remove(nameOf('pending', server));
    const authorizationCode = reply.get('code') || refuse('it was declined at the other site');
    const credentials = credentialsOf(pending);
    await this.authorise(credentials, endpoint, { authorizationCode, iss: reply.get('iss') ?? undefined }).catch(
      refuse,
    );
    if (!credentials.saved.tokens) refuse('it gave no token');
    await this.sealed.write(nameOf('tokens', server), { ...pending, saved: credentials.saved, state: undefined });
    await this.settings.write(STAMP, randomId());
  }

  async forget(server: string): Promise<void> {
    for (const kind of ['tokens', 'pending'] as const) await this.settings.remove(nameOf(kind, server));
  }

  /** Whether there is now a token to try. */
  private async refresh(server: string, endpoint: HttpEndpoint, challenge: Challenge): Promise<boolean> {
    const known = await this.read('tokens', server, endpoint);
    const tokens = known?.saved.tokens;
    if (!known || !tokens?.refresh_token) return false;
    const credentials = credentialsOf(known);
    if ((await this.authorise(credentials, endpoint, challenge).catch(() => undefined)) === 'AUTHORIZED') {
      await this.sealed.write(nameOf('tokens', server), { ...known, saved: credentials.saved });
      return true;
    }
    // Another process may have spent the refresh token first.
    return (await this.read('tokens', server, endpoint))?.saved.tokens?.access_token !== tokens.access_token;
  }

  private async authorise(
    credentials: Credentials,
    { url }: HttpEndpoint,
    options?: Partial<AuthOptions>,
  ): Promise<string> {
    return (await sdk()).auth(credentials, { ...options, serverUrl: url, fetchFn: this.fetchFn });
  }

  private async read(kind: 'tokens' | 'pending', server: string, { url }: HttpEndpoint): Promise<SignIn | undefined> {
    // One that cannot be decrypted is mended by signing in again.
    const found = await this.sealed.read<SignIn>(nameOf(kind, server), 'A sign-in').catch(() => undefined);
    return found?.url === url ? found : undefined;
  }
}

function credentialsOf({ redirectUrl, saved }: SignIn): Credentials {
  const credentials = new Credentials({ redirectUrl }, undefined);
  Object.assign(credentials.saved, saved);
  return credentials;
}

function nameOf(kind: string, server: string): string {
  return `sign-ins/${kind}/${server}`;
}

function refuse(cause: unknown): never {
  throw new Refusal('upstream_failed', `The sign-in failed: ${messageOf(cause).slice(0, 300).replace(/\.$/, '')}.`);
}
