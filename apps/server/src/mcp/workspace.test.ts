import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { mortiseBin, scratchFolder, startServer } from '../../../../test/mortise-process.ts';
import { client as apiClient, insertText, serveInProcess } from '../api/client.fixture.ts';
import { setText } from '../page-file/page-file.fixture.ts';

const WIPE = `export const wipe = { name: 'wipe', description: 'Wipes', annotations: { destructiveHint: true }, callback: () => 'Gone.' };`;

describe.each([
  ['2025-11-25', {}],
  ['2026-07-28', { versionNegotiation: { mode: 'auto' } }],
])('an outside agent that speaks %s', (protocol, options) => {
  async function connect(transport, onForm = undefined) {
    const client = new Client(
      { name: 'Outsider', version: '1' },
      { ...options, capabilities: onForm ? { elicitation: {} } : {} },
    );
    if (onForm) client.setRequestHandler('elicitation/create', onForm);
    await client.connect(transport);
    onTestFinished(() => client.close());
    expect(client.getNegotiatedProtocolVersion()).toBe(protocol);
    return async (name, args = {}) => {
      const { content, isError } = await client.callTool({ name, arguments: args });
      return { text: content[0].text, isError };
    };
  }
  const overHttp = ({ origin, token }) =>
    new StreamableHTTPClientTransport(new URL('/api/mcp', origin), {
      requestInit: { headers: { authorization: `Bearer ${token}` } },
    });
  const allowThenDecline = () =>
    vi
      .fn()
      .mockReturnValueOnce({ action: 'accept', content: { allow: true } })
      .mockReturnValue({ action: 'decline' });

  test("builds on the open page, live, yields to a person's edit, and can be undone", async () => {
    const server = await serveInProcess();
    const page = await server.openPage();
    await page.edit(insertText('note', 'Old'));
    const call = await connect(overHttp(server));
    let revision: string | undefined;
    const use = async (name, args = {}) => {
      const result = await call(name, { ...args, ...(protocol === '2026-07-28' && { revision }) });
      revision = /revision: (\w+)$/.exec(result.text)?.[1];
      return result;
    };
    const write = (op) => use('diff_update_page_dsl', { ops: [op] });

    expect(JSON.parse((await call('list_pages')).text)).toMatchObject({ open: page.id, pages: [{ id: page.id }] });
    expect((await write(insertText('blind', 'Blind'))).text).toContain('read the page first');
    await use('get_canvas_materials_page_schema');
    await page.edit(setText('note', 'Mine'));
    expect(await write(setText('note', 'Theirs'))).toEqual({ isError: true, text: expect.stringContaining('Mine') });
    for (const op of [insertText('a', 'A'), setText('a', 'B'), setText('a', 'C')])
      expect((await write(op)).isError).toBe(false);
    await page.stream.until(
      () => page.stream.dataOf('commit').filter(({ author }) => author.name === 'Outsider').length === 3,
    );

    const { versions } = (await server.call('GET', `/pages/${page.id}/history`)).body;
    const turns = versions.filter(({ kind }) => kind === 'turn');
    expect(turns).toMatchObject(Array(3).fill({ author: { name: 'Outsider' }, changes: [{ id: 'a' }] }));
    for (const { turn } of turns) expect((await page.undo(turn)).body.kept).toEqual([]);
    expect((await page.read()).page.children).toMatchObject([{ id: 'note' }]);
  });

  test("runs a destructive tool only with its user's approval", async () => {
    const callback = vi.fn(() => 'Gone.');
    const server = await serveInProcess({
      tools: [{ name: 'wipe', description: 'Wipes', annotations: { destructiveHint: true }, callback }],
    });
    expect((await (await connect(overHttp(server)))('wipe')).text).toContain('cannot ask');
    const call = await connect(overHttp(server), allowThenDecline());
    expect([(await call('wipe')).text, (await call('wipe')).text]).toEqual(['Gone.', 'Not run: the user declined.']);
    expect(callback).toHaveBeenCalledOnce();
  });

  test('over stdio, opens the data folder itself, and forwards for as long as a server runs', async () => {
    const data = scratchFolder();
    for (const folder of ['skills/voice', 'tools']) mkdirSync(path.join(data, folder), { recursive: true });
    writeFileSync(path.join(data, 'skills/voice/SKILL.md'), '---\nname: voice\ndescription: Tone.\n---\nBe brief.');
    writeFileSync(path.join(data, 'tools/wipe.js'), WIPE);
    const transport = new StdioClientTransport({
      command: process.execPath,
      args: [mortiseBin, 'mcp', '--data', data],
    });
    const call = await connect(transport, allowThenDecline());
    const { pageId } = JSON.parse((await call('create_page', { name: 'Outside' })).text);
    const add = async (id) => {
      await call('get_canvas_materials_page_schema', { pageId });
      return call('diff_update_page_dsl', { pageId, ops: [insertText(id, id)] });
    };
    await add('alone');
    expect((await call('list_skills')).text).toContain('Tone.');

    const server = await startServer({ data });
    const page = await apiClient(server).openPage(pageId);
    await add('forwarded');
    await page.stream.until(() => page.stream.dataOf('commit').length === 2);
    expect(page.stream.dataOf('commit')[1].author.name).toBe('Outsider');
    expect((await call('get_skill_detail', { skillName: 'voice' })).text).toBe('Be brief.');
    expect([(await call('wipe')).text, (await call('wipe')).isError]).toEqual(['Gone.', true]);

    await server.stop('SIGKILL');
    await add('again');
    expect((await call('get_canvas_materials_page_schema', { pageId })).text).toMatch(/alone.*forwarded.*again/s);
  });
});
