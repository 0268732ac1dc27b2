import { MortiseServer } from '@mortise/chat';
import type { Page, Version } from '@mortise/pages';
import type * as Schema from '@mortise/server/api';
import { currentText } from '../preferences/preferences.ts';

/** The HTTP API: what any chat uses, and what only the studio does. */
export class Api extends MortiseServer {
  constructor(token?: string, onSignedOut?: () => void, workspace?: string) {
    super({ url: location.origin, token, workspace, onSignedOut, unreachable: () => currentText().serverUnreachable });
  }

  signIn(code: string): Promise<Schema.SignInResponse> {
    return this.json('POST', '/sign-in', { code });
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

  async lastChangedPage(): Promise<Schema.PageSummary | undefined> {
    return (await this.json<Schema.PageList>('GET', '/pages?limit=1')).pages[0];
  }

  createPage(): Promise<Schema.PageDetail> {
    return this.json('POST', '/pages', {});
  }

  importPage(file: Schema.NamedFile, materials?: Schema.NamedFile): Promise<Schema.PageDetail> {
    return this.json('POST', '/pages/import', { file, materials });
  }

  readPageFile(id: string): Promise<Schema.NamedFile> {
    return this.json('GET', `${pagePath(id)}/file`);
  }

  readPage(id: string): Promise<Schema.PageDetail> {
    return this.json('GET', pagePath(id));
  }

  renamePage(id: string, name: string): Promise<Schema.PageDetail> {
    return this.json('PATCH', pagePath(id), { name });
  }

  async deletePage(id: string): Promise<void> {
    await this.request('DELETE', pagePath(id));
  }

  editPage(pageId: string, ops: object[], turn: string): Promise<Schema.EditResponse> {
    return this.json('POST', `${pagePath(pageId)}/edits`, { ops, turn });
  }

  async readHistory(pageId: string): Promise<Version[]> {
    return (await this.json<{ versions: Version[] }>('GET', `${pagePath(pageId)}/history`)).versions;
  }

  async readVersion(pageId: string, revision: number): Promise<Page> {
    return (await this.json<{ page: Page }>('GET', `${pagePath(pageId)}/history/${revision}`)).page;
  }

  restorePage(pageId: string, revision: number, turn: string): Promise<Schema.EditResponse> {
    return this.json('POST', `${pagePath(pageId)}/restore`, { revision, turn });
  }

  undo(pageId: string, turn: string): Promise<Schema.UndoResponse> {
    return this.json('POST', `${pagePath(pageId)}/undo`, { turn });
  }

  listServers(): Promise<Schema.ServerList> {
    return this.json('GET', '/mcp-servers');
  }

  addServer(name: string, fields: Schema.ServerFields): Promise<unknown> {
    return this.request('POST', '/mcp-servers', { name, ...fields });
  }

  changeServer(name: string, fields: Schema.ServerFields): Promise<unknown> {
    return this.request('PATCH', `/mcp-servers/${encodeURIComponent(name)}`, fields);
  }

  removeServer(name: string): Promise<unknown> {
    return this.request('DELETE', `/mcp-servers/${encodeURIComponent(name)}`);
  }

  reconnectServers(): Promise<unknown> {
    return this.request('POST', '/mcp-servers/reconnect');
  }

  listSkills(): Promise<Schema.SkillList> {
    return this.json('GET', '/skills');
  }

  readSkill(name: string): Promise<{ text: string }> {
    return this.json('GET', `/skills/${encodeURIComponent(name)}`);
  }

  addSkill(text: string): Promise<unknown> {
    return this.request('POST', '/skills', { text });
  }

  changeSkill(name: string, change: Schema.SkillChange): Promise<unknown> {
    return this.request('PATCH', `/skills/${encodeURIComponent(name)}`, change);
  }

  removeSkill(name: string): Promise<unknown> {
    return this.request('DELETE', `/skills/${encodeURIComponent(name)}`);
  }
}

/** A page's id may come from the address bar. */
function pagePath(id: string): string {
  return `/pages/${encodeURIComponent(id)}`;
}
