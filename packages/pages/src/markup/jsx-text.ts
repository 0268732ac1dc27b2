import { characterEntitiesHtml4 } from 'character-entities-html4';
import { own } from '../document/json.ts';
import { isNode } from '../document/nodes.ts';

const ENTITY = /&(?:#(\d{1,7})|#x([\da-f]{1,6})|([a-z\d]{2,8}));/gi;
const ENTITIES: Record<string, string> = { ...characterEntitiesHtml4, apos: "'", check: '✓', star: '☆', starf: '★' };

export function decodeEntities(text: string): string {
  return text.replace(ENTITY, (entity: string, decimal?: string, hex?: string, name?: string): string => {
    if (name) return own(ENTITIES, name) ?? entity;
    const point = decimal ? Number(decimal) : Number.parseInt(hex ?? '', 16);
    return point <= 0x10ffff ? String.fromCodePoint(point) : entity;
  });
}

/** Text between tags, by the rules of JSX: a line break and the space round it is one space, or none beside a tag. */
export function readText(raw: string): string {
  const lines = raw.split(/\r\n?|\n/).map((line, index, all) => {
    const started = index === 0 ? line : line.trimStart();
    return index === all.length - 1 ? started : started.trimEnd();
  });
  return decodeEntities(lines.filter(Boolean).join(' '));
}

/** Children as they are stored: neighbouring text is one string, and text that stands alone is not in a list. */
export function packChildren(items: readonly unknown[]): unknown {
  const children: unknown[] = [];
  for (const item of items) {
    const last = children.at(-1);
    if (typeof item === 'string' && typeof last === 'string') children[children.length - 1] = last + item;
    else children.push(item);
  }
  return children.length === 1 && !isNode(children[0]) ? children[0] : children;
}
