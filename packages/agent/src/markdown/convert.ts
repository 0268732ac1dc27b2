import type { MarkedToken, Token, Tokens } from 'marked';
import type { Block, Inline, ListItem, TableRow } from './tokens.ts';

const SAFE_LINK = /^(https?:\/\/|mailto:)/i;
const SAFE_IMAGE = /^https?:\/\//i;
const LINE_BREAK = /^<br\s*\/?>$/i;
const WRAPPERS = { strong: 'strong', em: 'emphasis', del: 'strike' } as const;

// marked decodes numeric references and leaves named ones to a browser. These are the ones that models write.
const ENTITIES = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'", nbsp: '\u00a0', copy: '©', mdash: '—' };
const ENTITY = new RegExp(`&(${Object.keys(ENTITIES).join('|')});`, 'g');

export function toBlocks(tokens: readonly Token[]): Block[] {
  return (tokens as MarkedToken[]).flatMap((token) => toBlock(token) ?? []);
}

function toBlock(token: MarkedToken): Block | undefined {
  switch (token.type) {
    case 'paragraph':
    case 'text':
      return { type: 'paragraph', content: toInlines(token.tokens ?? []) };
    case 'heading':
      return { type: 'heading', level: token.depth, content: toInlines(token.tokens) };
    case 'code':
      return { type: 'code', language: token.lang?.split(/\s/)[0] ?? '', text: token.text };
    case 'blockquote':
      return { type: 'quote', blocks: toBlocks(token.tokens) };
    case 'list':
      return { type: 'list', start: token.start === '' ? undefined : token.start, items: token.items.map(toItem) };
    case 'table':
      return { type: 'table', align: token.align, header: toRow(token.header), rows: token.rows.map(toRow) };
    case 'hr':
      return { type: 'rule' };
    default:
      return undefined;
  }
}

function toItem(item: Tokens.ListItem): ListItem {
  return { checked: item.checked, blocks: toBlocks(item.tokens) };
}

function toRow(cells: Tokens.TableCell[]): TableRow {
  return cells.map((cell) => toInlines(cell.tokens));
}

function toInlines(tokens: readonly Token[]): Inline[] {
  return (tokens as MarkedToken[]).flatMap(toInline);
}

function toInline(token: MarkedToken): Inline | Inline[] {
  switch (token.type) {
    case 'text':
      return { type: 'text', text: decode(token.text) };
    case 'escape':
      return { type: 'text', text: token.text };
    case 'codespan':
      return { type: 'code', text: token.text };
    case 'strong':
    case 'em':
    case 'del':
      return { type: WRAPPERS[token.type], content: toInlines(token.tokens) };
    case 'link': {
      const content = toInlines(token.tokens);
      return SAFE_LINK.test(token.href) ? { type: 'link', href: decode(token.href), content } : content;
    }
    case 'image':
      return SAFE_IMAGE.test(token.href)
        ? { type: 'image', source: decode(token.href), description: token.text }
        : { type: 'text', text: token.text };
    case 'br':
      return { type: 'break' };
    case 'checkbox':
      return [];
    default:
      // `<br>` is the only way to break a line in a table. Any other tag is the `<User>` of `Promise<User>`.
      return LINE_BREAK.test(token.raw) ? { type: 'break' } : { type: 'text', text: token.raw };
  }
}

function decode(text: string): string {
  return text.replace(ENTITY, (_, name: keyof typeof ENTITIES) => ENTITIES[name]);
}
