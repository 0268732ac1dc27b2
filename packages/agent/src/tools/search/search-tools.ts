import type MiniSearch from 'minisearch';
import type { Tool } from '../tool.ts';
import { CALL_TOOL } from './call-through.ts';

const MOST_RESULTS = 5;
const MOST_NAMES = 40;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;

/** The tool with which a model finds the ones that it was not sent. */
export function searchTools(tools: readonly Tool[]): Tool<{ query: string }> {
  const counts = new Map<string, number>();
  for (const { mcpServer = '' } of tools) counts.set(mcpServer, (counts.get(mcpServer) ?? 0) + 1);
  const sources = [...counts].map(([server, count]) => `${server} (${count})`).join(', ');
  let index: Promise<MiniSearch> | undefined;
  return {
    name: 'search_tools',
    description: `Find more tools by keywords, then use one with ${CALL_TOOL}. There are tools from: ${sources}.`,
    inputSchema: { type: 'object', properties: { query: { type: 'string', maxLength: 500 } }, required: ['query'] },
    annotations: { readOnlyHint: true },
    async callback({ query }): Promise<string> {
      index ??= indexOf(tools);
      const ranked = (await index).search(query).flatMap(({ id }) => tools[id] ?? []);
      const named = tools.filter(({ name }) => name === query.trim() || name.endsWith(`__${query.trim()}`));
      const found = [...new Set([...named, ...ranked])];
      const names = (list: readonly Tool[]): string =>
        list
          .slice(0, MOST_NAMES)
          .map(({ name }) => name)
          .join(', ');
      if (found.length === 0) return `No tool matches. Try other words, or English. Some tools: ${names(tools)}.`;
      const best = found
        .slice(0, MOST_RESULTS)
        .map(({ name, description, inputSchema }) => JSON.stringify({ name, description, inputSchema }));
      const rest = found.slice(MOST_RESULTS, MOST_RESULTS * 4);
      return [...best, ...(rest.length > 0 ? [`Search by name for details of: ${names(rest)}.`] : [])].join('\n');
    },
  };
}

async function indexOf(tools: readonly Tool[]): Promise<MiniSearch> {
  const { default: MiniSearch } = await import('minisearch');
  const index = new MiniSearch({
    fields: ['name', 'title', 'description'],
    tokenize: termsOf,
    searchOptions: { boost: { name: 3, title: 2 }, prefix: true, fuzzy: 0.2 },
  });
  index.addAll(tools.map(({ name, title, description }, id) => ({ id, name, title, description })));
  return index;
}

/** Words, with camelCase taken apart. A script written without spaces gives its overlapping pairs of characters. */
function termsOf(text: string): string[] {
  const spaced = text.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2').replace(new RegExp(`${UNSPACED.source}+`, 'gu'), ' $& ');
  return (spaced.match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).flatMap((word) =>
    UNSPACED.test(word) && word.length > 2 ? [...word.slice(1)].map((_, at) => word.slice(at, at + 2)) : word,
  );
}
