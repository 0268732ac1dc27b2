import path from 'node:path';
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';
import { build, defaultClientConditions } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { launchBrowser } from '../../../../test/browser.ts';
import { describeWith } from '../../../../test/needs.ts';
import { listen } from './mcp.fixture.ts';

const entries = { agent: '../index.ts', testing: '../testing/index.ts' };

async function bundle() {
  const input = Object.fromEntries(
    Object.entries(entries).map(([name, file]) => [name, path.join(import.meta.dirname, file)]),
  );
  const { output } = await build({
    configFile: false,
    logLevel: 'error',
    resolve: { conditions: ['mortise-source', ...defaultClientConditions] },
    build: {
      write: false,
      rolldownOptions: { input, preserveEntrySignatures: 'strict', output: { entryFileNames: '[name].js' } },
    },
  });
  return output;
}

function adder() {
  const server = new McpServer({ name: 'adder', version: '1' });
  const schemas = { inputSchema: z.object({ a: z.number() }), outputSchema: z.object({ next: z.number() }) };
  server.registerTool('next', schemas, ({ a }) => ({ content: [], structuredContent: { next: a + 1 } }));
  return server;
}

const PAGE = `
  import { AgentRuntime } from '/agent.js';
  import { ScriptedModel } from '/testing.js';
  const calls = [{ name: 'get_skill_detail', arguments: { skillName: 'count' } }, { name: 'sums__next', arguments: { a: 41 } }];
  const runtime = new AgentRuntime({
    model: new ScriptedModel([{ calls }, { text: 'Done.' }]),
    mcpServers: { sums: { url: location.origin + '/mcp', autoApprove: ['next'] }, local: { command: 'node' } },
    skills: { count: '---\\nname: count\\ndescription: Counting\\n---\\nAdd one.' },
  });
  const { messages } = await runtime.run('Go');
  const results = messages.filter(({ role }) => role === 'tool').map(({ content }) => content);
  document.title = JSON.stringify([...results, runtime.mcp.servers[1].error]);`;

describeWith(['chromium'], 'in a browser', ({ chromium }) => {
  test('MCP and skills work under a CSP without unsafe-eval, from a bundle with no Node code', async () => {
    const chunks = await bundle();
    const modules = chunks.flatMap((chunk) => chunk.moduleIds ?? []);
    expect(modules.filter((id) => /browser-external|-node\.ts|pidtree|cross-spawn|ajv/.test(id))).toEqual([]);

    const handler = createMcpHandler(adder);
    const scripts = new Map([['/page.js', PAGE], ...chunks.map(({ fileName, code }) => [`/${fileName}`, code])]);
    const { url } = await listen((request) => {
      const { pathname } = new URL(request.url);
      if (pathname === '/mcp') return handler.fetch(request);
      if (scripts.has(pathname))
        return new Response(scripts.get(pathname), { headers: { 'content-type': 'text/javascript' } });
      const headers = { 'content-type': 'text/html', 'content-security-policy': "default-src 'self'" };
      return new Response('<script type="module" src="/page.js"></script>', { headers });
    });
    const browser = await launchBrowser(chromium);
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    await page.goto(new URL('/', url).href);

    await expect.poll(() => page.title(), { timeout: 30_000 }).not.toBe('');
    expect(JSON.parse(await page.title())).toEqual([
      'Add one.',
      '{"next":42}',
      expect.stringContaining('only in Node'),
    ]);
  });
});
