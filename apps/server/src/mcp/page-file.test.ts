import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { describe, expect, onTestFinished, test } from 'vitest';
import { mortiseBin, runCli } from '../../../../test/mortise-process.ts';
import { pageFile, setText } from '../page-file/page-file.fixture.ts';

describe.each([
  ['2025-11-25', {}],
  ['2026-07-28', { versionNegotiation: { mode: 'auto' } }],
])('a client that speaks %s', (protocol, options) => {
  async function connect(file) {
    const client = new Client({ name: 'test', version: '1' }, options);
    await client.connect(
      new StdioClientTransport({ command: process.execPath, args: [mortiseBin, 'mcp', '--page', file] }),
    );
    onTestFinished(() => client.close());
    const call = async (name, args = {}) => {
      const { content, isError } = await client.callTool({ name, arguments: args });
      return { text: content[0].text, isError };
    };
    const read = () => call('get_canvas_materials_page_schema');
    const write = (op, revision = undefined) => call('diff_update_page_dsl', { ops: [op], revision });
    return { client, call, read, write };
  }

  test('learns the catalog, and edits only what it has read and nobody has changed since', async () => {
    const { file, texts, editByHand } = pageFile();
    const { client, call, read, write } = await connect(file);
    expect(client.getNegotiatedProtocolVersion()).toBe(protocol);
    expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(
      expect.arrayContaining(['get_page_guide', 'get_canvas_materials_page_schema', 'diff_update_page_dsl']),
    );
    const guide = await call('get_page_guide');
    expect(guide.text).toContain('Button');
    expect(client.getInstructions()).toContain(guide.text);

    const [, tooEarly] = await Promise.all([read(), write(setText('title', 'Blind'))]);
    expect(tooEarly.isError).toBe(true);
    editByHand('Old note', 'Mine');
    expect((await write(setText('title', 'New'))).isError).toBe(false);
    expect(await write(setText('note', 'Theirs'))).toEqual({ isError: true, text: expect.stringContaining('Mine') });
    expect(texts()).toEqual(['New', 'Mine']);
  });

  test('may write on a new connection by sending back the revision that it read', async () => {
    const { file, texts, editByHand } = pageFile();
    const revisionIn = ({ text }) => /revision: (\w+)$/.exec(text)[1];
    const revision = revisionIn(await (await connect(file)).read());

    const second = await connect(file);
    expect((await second.write(setText('title', 'New'))).isError).toBe(true);
    const written = await second.write(setText('title', 'New'), revision);
    expect(texts()).toEqual(['New', 'Old note']);

    editByHand('Old note', 'Mine');
    const stale = await (await connect(file)).write(setText('note', 'Theirs'), revisionIn(written));
    expect(stale).toEqual({ isError: true, text: expect.stringContaining('Read it again') });
    expect(texts()).toEqual(['New', 'Mine']);
  });
});

test('it ends with its input, and does not start on a file that it cannot read', async () => {
  const { file, editByHand } = pageFile();
  expect(await runCli(['mcp', '--page', file])).toEqual({ status: 0, stdout: '', stderr: '' });
  editByHand('{', '');
  expect(await runCli(['mcp', '--page', file])).toEqual({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining(file),
  });
});
