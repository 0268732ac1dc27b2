import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { scratchFolder } from '../mortise-process.ts';
import { execute, install, LIBRARIES, manifestOf, pack, ROOT } from './npm.ts';

const project = scratchFolder();
const write = (file, text) => writeFileSync(path.join(project, file), text);

const entryPoints = LIBRARIES.map(manifestOf).flatMap(({ name, exports }) =>
  Object.keys(exports).map((subpath) => name + subpath.slice(1)),
);
const modules = entryPoints.filter((name) => !name.endsWith('.css'));

let packed = [];
beforeAll(async () => {
  packed = await pack(LIBRARIES, scratchFolder());
  write('package.json', '{ "type": "module" }');
  const react = ['react', 'react-dom', '@types/react'].map(
    (name) => `${name}@${manifestOf(path.join(ROOT, 'node_modules', name)).version}`,
  );
  // Shallow, so that no library can lean on what another one depends on.
  await install(['--install-strategy=shallow', ...packed.map(({ tarball }) => tarball), ...react], project);
}, 300_000);

test('each has its licence and a README, and no tests, fixtures or build records', () => {
  for (const { name, files } of packed) {
    expect(files, name).toContain('README.md');
    expect(files.filter((file) => /^src\/|\.(test|test-d|fixture)\.|tsbuildinfo/.test(file))).toEqual([]);
    const licence = readFileSync(path.join(project, 'node_modules', name, 'LICENSE'), 'utf8');
    expect(licence).toBe(readFileSync(path.join(ROOT, 'LICENSE'), 'utf8'));
  }
});

test("none brings the server's dependencies", () => {
  const { packages } = JSON.parse(readFileSync(path.join(project, 'package-lock.json'), 'utf8'));
  const installed = Object.keys(packages).map((location) => location.split('node_modules/').at(-1));
  // What the libraries use too. The MCP client depends on OpenTelemetry's API, though not on its SDK.
  const shared = /^(@mortise\/.*|@modelcontextprotocol\/client|@opentelemetry\/api|jsonc-parser|zod)$/;
  const servers = { ...manifestOf(ROOT).dependencies, ...manifestOf(path.join(ROOT, 'apps/server')).dependencies };
  expect(installed.filter((name) => name in servers && !shared.test(name))).toEqual([]);
});

test('every entry point loads, and together they build and draw a page', async () => {
  write(
    'main.js',
    `import { existsSync } from 'node:fs';
    import { AgentRuntime } from '@mortise/agent';
    import { MemoryStore } from '@mortise/agent/documents';
    import { ScriptedModel } from '@mortise/agent/testing';
    import { catalog, PageRenderer } from '@mortise/materials';
    import { emptyPage, pageAgent } from '@mortise/pages';
    import { createElement } from 'react';
    import { renderToStaticMarkup } from 'react-dom/server';

    for (const name of ${JSON.stringify(entryPoints)}) {
      if (!existsSync(new URL(import.meta.resolve(name)))) throw new Error(name + ' is missing.');
    }
    for (const name of ${JSON.stringify(modules)}) await import(name);

    const host = Object.assign(new MemoryStore({ home: emptyPage() }), { catalog });
    const ops = [{ op: 'insert', markup: '<Heading>Welcome</Heading>' }];
    const model = new ScriptedModel([{ calls: [{ name: 'diff_update_page_dsl', arguments: { ops } }] }, { text: 'Done.' }]);
    await new AgentRuntime({ model, ...pageAgent(host) }).run('Go', [], { context: { pageId: 'home' } });
    const { document: page } = await host.read('home');
    console.log(renderToStaticMarkup(createElement(PageRenderer, { page })));`,
  );
  expect(await execute(process.execPath, ['main.js'], project)).toMatch(/<h\d[^>]*>Welcome<\/h\d>/);
});

test.for([
  ['nodenext', 'nodenext'],
  ['bundler', 'preserve'],
])('their types check under %s resolution', async ([moduleResolution, module]) => {
  write(
    'types.ts',
    `${modules.map((name, index) => `export * as entry${index} from '${name}';`).join('\n')}
    import { AgentRuntime } from '@mortise/agent';
    // @ts-expect-error: types that had decayed to \`any\` would allow this.
    new AgentRuntime({ maxIterations: 'many' });`,
  );
  // The MCP SDK's types name this one global of Node's. Ours must need none.
  write('buffer.d.ts', 'type Buffer = Uint8Array;');
  const compilerOptions = { module, moduleResolution, strict: true, noEmit: true, skipLibCheck: false, types: [] };
  write('tsconfig.json', JSON.stringify({ compilerOptions, files: ['types.ts', 'buffer.d.ts'] }));
  expect(await execute(path.join(ROOT, 'node_modules/.bin/tsc'), [], project)).toBe('');
});
