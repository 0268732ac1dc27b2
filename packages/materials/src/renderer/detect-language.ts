import type { Page } from '@mortise/pages';
import type { Language } from '../parts/phrases.ts';

/** Fields whose strings are not prose, and would make every page look English. */
const technical = new Set(['componentName', 'id', 'type', 'value', 'style', 'className', 'anchor', 'href', 'src']);
const sampleStrings = 200;
const sampleLength = 200;

/** Judges by the start of the page. A Chinese page has English names and choices in it, so its characters count double. */
export function detectLanguage(page: Page): Language {
  let balance = 0;
  let sampled = 0;

  function weigh(value: unknown): void {
    if (sampled >= sampleStrings) return;
    if (typeof value === 'string') {
      const text = value.slice(0, sampleLength);
      balance += 2 * (text.match(/\p{Script=Han}/gu)?.length ?? 0) - (text.match(/[a-z]+/gi)?.length ?? 0);
      sampled++;
    } else if (typeof value === 'object' && value !== null) {
      for (const [name, item] of Object.entries(value)) if (!technical.has(name)) weigh(item);
    }
  }

  weigh([page.children, page.state]);
  return balance > 0 ? 'zh' : 'en';
}
