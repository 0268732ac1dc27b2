import type {
  OAuthClientMetadata,
  OAuthClientProvider,
  OAuthDiscoveryState,
  StoredOAuthClientInformation,
  StoredOAuthTokens,
} from '@modelcontextprotocol/client';
import type { HttpEndpoint } from '../config/config.ts';

/** The host's part in OAuth: showing the person a page, and catching the redirect. */
export interface McpSignIn {
  redirectUrl: string;
  /** Sends the person to `url`, and resolves with the whole URL that they were redirected to. */
  authorize(url: string, server: string): Promise<string>;
  /** The https URL of the host's client ID metadata document, if it has one. */
  clientMetadataUrl?: string;
}

type Visit = (url: string) => Promise<string>;

/** One server's OAuth credentials, in memory. The SDK does the discovery, registration, PKCE and refreshing. */
export class Credentials implements OAuthClientProvider {
  readonly redirectUrl: string;
  readonly clientMetadataUrl: string | undefined;
  readonly clientMetadata: OAuthClientMetadata;
  /** Silent: the SDK warns of a configured client that it has yet to tie to an issuer, and then ties it. */
  readonly sdkLogger = {};
  /** Plain JSON, for a host that stores it. */
  readonly saved: {
    client?: StoredOAuthClientInformation;
    tokens?: StoredOAuthTokens;
    verifier?: string;
    discovery?: OAuthDiscoveryState;
  } = {};
  /** Where the SDK last asked for the person to be sent. */
  page: URL | undefined;
  private signingIn: Promise<void> | undefined;

  constructor(host: Omit<McpSignIn, 'authorize'>, registered: HttpEndpoint['oauth']) {
    this.redirectUrl = host.redirectUrl;
    this.clientMetadataUrl = host.clientMetadataUrl;
    this.clientMetadata = { client_name: 'Mortise', redirect_uris: [host.redirectUrl] };
    if (registered?.clientId)
      this.saved.client = { client_id: registered.clientId, client_secret: registered.clientSecret };
  }

  /** Takes the person through the page that the SDK asked for. Calls that were refused together share one visit. */
  signIn(visit: Visit, finish: (response: URLSearchParams) => Promise<void>): Promise<void> {
    this.signingIn ??= this.follow(visit, finish).finally(() => {
      this.signingIn = undefined;
      // The server may have moved to another authorization server by the next time.
      this.saved.discovery = undefined;
    });
    return this.signingIn;
  }

  private async follow(visit: Visit, finish: (response: URLSearchParams) => Promise<void>): Promise<void> {
    const { page, saved } = this;
    const { verifier } = saved;
    if (!page || !/^https?:$/.test(page.protocol)) throw new Error('it gave no web page to sign in at');
    const response = new URL(await visit(page.href)).searchParams;
    if (response.get('state') !== page.searchParams.get('state')) throw new Error('the reply is to another sign-in');
    saved.verifier = verifier;
    await finish(response);
  }

  state(): string {
    return crypto.getRandomValues(new Uint32Array(4)).join('-');
  }

  redirectToAuthorization(page: URL): void {
    this.page = page;
  }

  clientInformation(): StoredOAuthClientInformation | undefined {
    return this.saved.client;
  }

  saveClientInformation(client: StoredOAuthClientInformation): void {
    this.saved.client = client;
  }

  tokens(): StoredOAuthTokens | undefined {
    return this.saved.tokens;
  }

  saveTokens(tokens: StoredOAuthTokens): void {
    this.saved.tokens = tokens;
  }

  codeVerifier(): string {
    return this.saved.verifier ?? '';
  }

  saveCodeVerifier(verifier: string): void {
    this.saved.verifier = verifier;
  }

  discoveryState(): OAuthDiscoveryState | undefined {
    return this.saved.discovery;
  }

  saveDiscoveryState(discovery: OAuthDiscoveryState): void {
    this.saved.discovery = discovery;
  }

  invalidateCredentials(scope: 'all' | keyof Credentials['saved']): void {
    for (const key of ['client', 'tokens', 'verifier', 'discovery'] as const) {
      if (scope === 'all' || scope === key) this.saved[key] = undefined;
    }
  }
}
