/** Text for a model, and the keys whose values it shows. */
export interface Excerpt {
  text: string;
  shown: string[];
}

const TOKEN = / ?[A-Z]?[a-z]{1,8}|[A-Z]{1,3}|\d{1,3}|\n *| ?[!-/:-@[-`{-~]{1,3}|\S/g;

/** Within about a fifth of what current tokenizers count, which is enough to keep to a budget. */
export function estimateTokens(text: string): number {
  return text.match(TOKEN)?.length ?? 0;
}

export function joinExcerpts(parts: readonly (Excerpt | string | false | undefined)[]): Excerpt {
  const excerpts = parts.flatMap((part) => (typeof part === 'string' ? { text: part, shown: [] } : part || []));
  return {
    text: excerpts.flatMap(({ text }) => text || []).join('\n'),
    shown: [...new Set(excerpts.flatMap(({ shown }) => shown))],
  };
}

/** Shows items in turn until the budget is spent, and always the first. */
export function showWithin<Item>(budget: number, items: readonly Item[], show: (item: Item) => Excerpt): Excerpt[] {
  const excerpts: Excerpt[] = [];
  let spent = 0;
  for (const item of items) {
    const excerpt = show(item);
    spent += estimateTokens(excerpt.text);
    if (spent > budget && excerpts.length > 0) break;
    excerpts.push(excerpt);
  }
  return excerpts;
}
