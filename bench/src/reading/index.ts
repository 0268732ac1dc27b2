import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { AgentRuntime } from '@mortise/agent';
import { MemoryStore } from '@mortise/agent/documents';
import { ScriptedModel, type ScriptedReply } from '@mortise/agent/testing';
import { catalog as builtIn } from '@mortise/materials/catalog';
import { type PageFile, type PageOperation, pageAgent, readMaterials, readPageFile, walkNodes } from '@mortise/pages';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';

const LARGE = 2_000;
const NEEDLE = 'Quarterly revenue';

const minified = (text: string): number => countTokens(JSON.stringify(JSON.parse(text)));
const share = (part: number, whole: number): string => `1/${(whole / part).toFixed(1)}`;
const call = (name: string, args: Record<string, unknown>): ScriptedReply => ({ calls: [{ name, arguments: args }] });

function agentFor({ page, catalog }: PageFile): ReturnType<typeof pageAgent> {
  const store = new MemoryStore<PageFile['page'], PageOperation>({ home: page });
  return pageAgent(Object.assign(store, { catalog, isolatesCode: true }));
}

/** The text of each tool result of a turn in which the model gives these replies. The first is the outline. */
async function resultsOf(file: PageFile, replies: ScriptedReply[]): Promise<string[]> {
  const model = new ScriptedModel([...replies, { text: 'Done.' }]);
  const results: string[] = [];
  await new AgentRuntime({ ...agentFor(file), model, planning: true }).run('Go', [], {
    context: { pageId: 'home' },
    onEvent: (event) => {
      if (event.type !== 'tool_call_end') return;
      if (event.result.isError) throw new Error(event.result.text);
      results.push(event.result.text);
    },
  });
  return results;
}

async function countOutlines(pages: [name: string, text: string][]): Promise<void> {
  const table: Record<string, { JSON: number; outline: number; share: string }> = {};
  const total = { JSON: 0, outline: 0 };
  for (const [name, text] of pages) {
    const [first = ''] = await resultsOf(readPageFile(text, builtIn), []);
    const [json, outline] = [minified(text), countTokens(first)];
    table[name] = { JSON: json, outline, share: share(outline, json) };
    total.JSON += json;
    total.outline += outline;
  }
  console.log('o200k tokens to show each real page');
  console.table({ ...table, total: { ...total, share: share(total.outline, total.JSON) } });
}

/** Real pages, repeated until they pass `LARGE` nodes, with the text to find in the middle. */
async function countEdit(texts: string[]): Promise<void> {
  const children: unknown[] = [];
  for (let index = 0, count = 0; count < LARGE; index++) {
    const page = JSON.parse(texts[index % texts.length] as string);
    children.push({ componentName: 'div', children: page.children });
    count += [...walkNodes(page)].length;
  }
  children.splice(children.length / 2, 0, {
    componentName: 'div',
    children: [{ componentName: 'div', children: [{ componentName: 'Text', id: 'wanted', props: { text: NEEDLE } }] }],
  });
  const text = JSON.stringify({ componentName: 'Page', fileName: 'Large', children });
  const file = readPageFile(text, builtIn);
  const results = await resultsOf(file, [
    call('get_canvas_materials_page_schema', { find: NEEDLE }),
    call('diff_update_page_dsl', { ops: [{ op: 'set', id: 'wanted', props: { text: 'Annual revenue' } }] }),
  ]);
  if (!results[1]?.includes('wanted') || !results[2]?.startsWith('Applied'))
    throw new Error(`The edit failed: ${results.at(-1)}`);
  const [outline = 0, search = 0, answer = 0] = results.map((result) => countTokens(result));
  const [json, once] = [minified(text), outline + search + answer];
  // Each of the three calls sends again what the earlier ones were sent.
  const resent = 3 * outline + 2 * search + answer;
  console.log(`o200k tokens of page content to change one prop among ${[...walkNodes(file.page)].length} nodes`);
  console.table({
    JSON: { tokens: json },
    'outline, search and answer': { tokens: once, share: share(once, json) },
    'the same over all three calls': { tokens: resent, share: share(resent, json) },
  });
}

function countCatalogs(bundles: [name: string, text: string][]): void {
  const rows = bundles.map(([name, text]) => {
    const file = readPageFile(undefined, readMaterials(text));
    return [name, { JSON: minified(text), 'system prompt': countTokens(agentFor(file).systemPrompt) }];
  });
  console.log('o200k tokens to show each bundle of materials');
  console.table(Object.fromEntries(rows));
}

const corpus = process.env.MORTISE_CORPUS;
if (corpus) {
  // PortalHome is nearly all embedded images, which would flatter the outline.
  const filesIn = (folder: string): [string, string][] =>
    readdirSync(path.join(corpus, 'pages', folder))
      .filter((name) => name !== 'PortalHome.json')
      .map((name) => [name, readFileSync(path.join(corpus, 'pages', folder, name), 'utf8')]);
  await countOutlines(['tinyengine', 'lowcode-engine'].flatMap(filesIn));
  await countEdit(filesIn('tinyengine').map(([, text]) => text));
  countCatalogs(filesIn('materials'));
} else console.log('Set MORTISE_CORPUS to count what the model reads of real pages.');
