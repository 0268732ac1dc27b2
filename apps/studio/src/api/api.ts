import type * as Schema from '@mortise/server/api';
import { Refused, type RequestOptions, request } from './request.ts';

/** The HTTP API, as one signed-in user. */
export class Api {
  private readonly token: string;
  private readonly onSignedOut: () => void;

  constructor(token: string, onSignedOut: () => void) {
    this.token = token;
    this.onSignedOut = onSignedOut;
  }

  readModel(): Promise<Schema.ModelStatus> {
    return this.json('GET', '/model');
  }

  setModel(setting: Schema.ModelSetting): Promise<Schema.ModelStatus> {
    return this.json('PUT', '/model', setting);
  }

  testModel(endpoint: Schema.Endpoint): Promise<Schema.ConnectionTest> {
    return this.json('POST', '/model/test', endpoint);
  }

  async listPages(cursor?: string): Promise<Schema.PageSummary[]> {
    const query = cursor ? `?${new URLSearchParams({ cursor })}` : '';
    const { pages, next } = await this.json<Schema.PageList>('GET', `/pages${query}`);
    return next ? [...pages, ...(await this.listPages(next))] : pages;
  }

  createPage(): Promise<Schema.PageDetail> {
    return this.json('POST', '/pages', {});
  }

  readPage(id: string): Promise<Schema.PageDetail> {
    return this.json('GET', pagePath(id));
  }

  renamePage(id: string, name: string): Promise<Schema.PageDetail> {
    return this.json('PATCH', pagePath(id), { name });
  }

  async deletePage(id: string): Promise<void> {
    await this.send('DELETE', pagePath(id));
  }

  startConversation(pageId: string): Promise<Schema.NewConversationResponse> {
    return this.json('POST', `${pagePath(pageId)}/conversations`);
  }

  startRun(conversationId: string, run: Schema.RunRequest): Promise<Schema.RunResponse> {
    return this.json('POST', `/conversations/${conversationId}/runs`, run);
  }

  async cancelRun(runId: string): Promise<void> {
    await this.send('POST', `/runs/${runId}/cancel`);
  }

  undoRun(runId: string): Promise<Schema.UndoResponse> {
    return this.json('POST', `/runs/${runId}/undo`);
  }

  openEvents(conversationId: string, { after, revision }: Position, signal: AbortSignal): Promise<Response> {
    return this.send('GET', `/conversations/${conversationId}/events?after=${after}&revision=${revision}`, { signal });
  }

  private async json<Answer>(method: string, path: string, body?: unknown): Promise<Answer> {
    return (await this.send(method, path, { body })).json();
  }

  private async send(method: string, path: string, options?: RequestOptions): Promise<Response> {
    try {
      return await request(method, path, { ...options, token: this.token });
    } catch (error) {
      if (error instanceof Refused && error.status === 401) this.onSignedOut();
      throw error;
    }
  }
}

/** The last event and the last commit that a reader has. */
export interface Position {
  after: number;
  revision: number;
}

/** A page's id may come from the address bar. */
function pagePath(id: string): string {
  return `/pages/${encodeURIComponent(id)}`;
}
