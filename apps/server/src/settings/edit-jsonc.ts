import { isDeepStrictEqual } from 'node:util';
import {
  applyEdits,
  createScanner,
  findNodeAtLocation,
  format,
  getNodeValue,
  type JSONPath,
  type Node,
  parseTree,
} from 'jsonc-parser';

/**
 * Sets the value at `path` in JSON with comments, or with `undefined` removes it. Only what differs is rewritten, and
 * only the comments inside a removed value go. The library's own `modify` drops and moves its neighbours' too.
 */
export function setInJsonc(text: string, path: JSONPath, value: unknown): string {
  const root = parseTree(text) as Node;
  const node = findNodeAtLocation(root, path);
  if (!node) {
    if (value === undefined) return text;
    const [parentPath, key] = [path.slice(0, -1), path.at(-1) as string | number];
    const parent = findNodeAtLocation(root, parentPath);
    return parent ? append(text, parent, key, value) : setInJsonc(text, parentPath, { [key]: value });
  }
  if (value === undefined) return remove(text, node.parent?.type === 'property' ? node.parent : node);

  const old = getNodeValue(node);
  if (!node.children || typeof value !== 'object' || !value || Array.isArray(old) !== Array.isArray(value)) {
    return isDeepStrictEqual(old, value) ? text : splice(text, node.offset, endOf(node), JSON.stringify(value));
  }
  // The last first, so that a removal does not shift the items that are still to go.
  const gone = Object.keys(old).filter((key) => !Object.hasOwn(value, key));
  const changes = [...gone.reverse().map((key) => [key, undefined] as const), ...Object.entries(value)];
  return changes.reduce(
    (edited, [key, member]) => setInJsonc(edited, [...path, Array.isArray(value) ? Number(key) : key], member),
    text,
  );
}

function append(text: string, parent: Node, key: string | number, value: unknown): string {
  const last = parent.children?.at(-1);
  const close = endOf(parent) - 1;
  const at = text.slice(0, close).trimEnd().length;
  const member = `${typeof key === 'string' ? `${JSON.stringify(key)}: ` : ''}${JSON.stringify(value)}`;
  const inOneLine = last !== undefined && !text.slice(parent.offset, close).includes('\n');
  const edited = inOneLine
    ? splice(text, at, at, ` ${member}`)
    : splice(text, at, close, asLines(text, parent, member));
  return last && commaAfter(text, last) === undefined ? splice(edited, endOf(last), endOf(last), ',') : edited;
}

/** A member laid out as the file is, up to its parent's closing bracket. */
function asLines(text: string, parent: Node, member: string): string {
  const eol = text.includes('\r\n') ? '\r\n' : '\n';
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const outer = /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', parent.offset) + 1))?.[0] ?? '';
  const options = { eol, insertSpaces: !indent.includes('\t'), tabSize: indent.length };
  const lines = applyEdits(member, format(member, undefined, options)).split(eol);
  return `${lines.map((line) => eol + outer + indent + line).join('')}${eol}${outer}`;
}

function remove(text: string, member: Node): string {
  const siblings = member.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(member) - 1];
  const own = commaAfter(text, member);
  const rest = own === undefined ? text : splice(text, own, own + 1, '');
  const [before, after] = [rest.slice(0, member.offset), rest.slice(endOf(member))];
  const edited = /^[ \t]*\r?\n/.test(after)
    ? before.replace(/(\r?\n)?[ \t]*$/, '') + after
    : before + after.replace(/^ /, '');
  const dangling = own === undefined && previous ? commaAfter(text, previous) : undefined;
  return dangling === undefined ? edited : splice(edited, dangling, dangling + 1, '');
}

function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}

function endOf({ offset, length }: Node): number {
  return offset + length;
}

function splice(text: string, start: number, end: number, inserted: string): string {
  return text.slice(0, start) + inserted + text.slice(end);
}
