import { messageOf } from '@mortise/agent';
import { toList } from '../document/json.ts';
import { jsonFault, limits } from '../document/limits.ts';
import { clip, plainText } from '../document/node-text.ts';
import { isNode } from '../document/nodes.ts';
import type { PageNode } from '../document/page.ts';
import { MarkupParser } from './markup-parser.ts';
import type { MarkupError } from './source.ts';

const MOST_ERRORS = 10;
/** What is left of a Markdown fence, or of `return (…);`, round the markup. */
const WRAPPING = /```\w*|return|[\s();,]/g;

/** With faults, `nodes` holds what could be made out. A node's id is empty if the markup gave none. */
export interface ReadMarkup {
  nodes: PageNode[];
  faults: string[];
}

/** Reads the JSX subset, or the JSON tree as a value or as text. */
export function readMarkup(markup: unknown): ReadMarkup {
  if (typeof markup !== 'string') return readTree(markup);
  if (markup.length > limits.markupLength) {
    return { nodes: [], faults: [`markup is over ${limits.markupLength} characters. Split it up.`] };
  }
  if (/^\s*(?:\[\s*)?\{\s*"/.test(markup)) {
    try {
      return readTree(JSON.parse(markup));
    } catch (error) {
      return { nodes: [], faults: [`markup looks like JSON but is not valid: ${messageOf(error)}`] };
    }
  }
  const { items, faults } = parseItems(markup);
  const nodes = items.filter(isNode);
  const loose = items.find((item) => !isNode(item) && (typeof item !== 'string' || item.replace(WRAPPING, '')));
  if (loose !== undefined) {
    faults.push(`"${clip(plainText(loose), 40)}" is outside any element. Put text between a component's tags.`);
  } else if (nodes.length === 0 && faults.length === 0) faults.push('markup holds no element.');
  return { nodes, faults };
}

/** Everything at the top level of some markup: nodes, text and expressions. */
export function parseItems(markup: string): { items: unknown[]; faults: string[] } {
  const parser = new MarkupParser();
  parser.push(markup);
  parser.end();
  return { items: parser.items(), faults: parser.errors.slice(0, MOST_ERRORS).map((error) => locate(error, markup)) };
}

function readTree(tree: unknown): ReadMarkup {
  const fault = jsonFault(tree);
  if (fault) return { nodes: [], faults: [`in the markup, ${fault}`] };
  const items = toList(tree);
  if (items.length > 0 && items.every(isNode)) return { nodes: items, faults: [] };
  return { nodes: [], faults: ['markup must be JSX text, or nodes: {"componentName":…,"props":{…},"children":[…]}.'] };
}

function locate({ message, offset }: MarkupError, markup: string): string {
  const lines = markup.slice(0, offset).split('\n');
  return `line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1} of the markup: ${message}`;
}
