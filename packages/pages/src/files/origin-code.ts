import { type AnyNode, type ClassBody, type ObjectExpression, Parser, type Token, tokTypes } from 'acorn';
import jsx from 'acorn-jsx';
import { isRecord, own, sameJson } from '../document/json.ts';
import { isExpression, isFunction } from '../document/nodes.ts';
import type { Page } from '../document/page.ts';
import { parseExpression, syntaxFault, unwrap } from '../markup/javascript.ts';

// lowcode-engine's source panel shows `originCode`, a class. Whenever the panel is closed, it makes the page's state,
// methods and hooks anew from that class, so whatever is not in it is lost.

const LANGUAGE = { ecmaVersion: 'latest', sourceType: 'module', preserveParens: true } as const;
const EMPTY_CLASS = 'class LowcodeComponent extends Component {\n}\n';

/** By name: the new source of an entry, or nothing if it was removed. */
type Changes = Map<string, string | undefined>;
type Splice = [start: number, end: number, text: string];
type Entries = Record<string, unknown>;

/** `after`, with what changed in its state, methods and hooks written into its `originCode` too. */
export function withOriginCode(before: Page, after: Page): Page {
  const code = after.originCode;
  if (typeof code !== 'string' || code !== before.originCode) return after;
  if (sameJson(before.state, after.state) && sameJson(functionsOf(before), functionsOf(after))) return after;
  // A source that cannot be read stays, as a comment, below one that can.
  const originCode =
    rewrite(code, before, after) ?? `${rewrite(EMPTY_CLASS, {}, after)}${code.replace(/^(?=.)/gm, '// ')}`;
  return { ...after, originCode };
}

function rewrite(code: string, before: Partial<Page>, after: Page): string | undefined {
  const tokens: Token[] = [];
  const body = readClass(code, tokens);
  if (!body) return undefined;
  const state = changes(before.state ?? {}, after.state ?? {}, printEntry);
  const members = changes(functionsOf(before), functionsOf(after), printMethod);
  const field = body.body.find((member) => member.type === 'PropertyDefinition' && nameOf(member) === 'state');
  const object = field?.type === 'PropertyDefinition' ? field.value : undefined;
  const splices: Splice[] = [];
  if (object?.type === 'ObjectExpression') splices.push(...spliceState(code, tokens, object, state));
  else if (state.size > 0) {
    const entries = [...changes({}, after.state ?? {}, printEntry).values()];
    members.set('state', `state = {${entries.map((entry) => `\n    ${entry},`).join('')}\n  };`);
  }
  splices.push(...spliceMembers(code, body, members));

  const lineEnd = code.includes('\r\n') ? '\r\n' : '\n';
  return splices
    .sort(([a], [b]) => a - b)
    .reduceRight(
      (text, [start, end, put]) => text.slice(0, start) + put.replace(/\r?\n/g, lineEnd) + text.slice(end),
      code,
    );
}

function readClass(code: string, onToken: Token[]): ClassBody | undefined {
  try {
    const statements = Parser.extend(jsx()).parse(code, { ...LANGUAGE, onToken }).body;
    const declarations = statements.map((one) => ('declaration' in one ? one.declaration : one));
    return declarations.find((one) => one?.type === 'ClassDeclaration')?.body;
  } catch {
    return undefined;
  }
}

function spliceState(code: string, tokens: Token[], object: ObjectExpression, state: Changes): Splice[] {
  const commaAfter = ({ end }: AnyNode): Token | undefined => {
    const next = tokens.find(({ start }) => start >= end);
    return next?.type === tokTypes.comma ? next : undefined;
  };
  const splices = object.properties.flatMap((entry): Splice[] => {
    if (!state.has(nameOf(entry))) return [];
    const text = state.get(nameOf(entry));
    return [text ? [entry.start, entry.end, text] : [textEnd(code, entry.start), (commaAfter(entry) ?? entry).end, '']];
  });
  const added = additions(state, object.properties);
  if (added.length === 0) return splices;
  const last = object.properties.at(-1);
  const stays = last && (!state.has(nameOf(last)) || state.get(nameOf(last)));
  if (stays && !commaAfter(last)) splices.push([last.end, last.end, ',']);
  const end = textEnd(code, object.end - 1);
  return [...splices, [end, end, added.map((entry) => `\n    ${entry}`).join(',')]];
}

function spliceMembers(code: string, body: ClassBody, members: Changes): Splice[] {
  const splices = body.body.flatMap((member): Splice[] => {
    if (!members.has(nameOf(member))) return [];
    const text = members.get(nameOf(member));
    return [text ? [member.start, member.end, text] : [textEnd(code, member.start), member.end, '']];
  });
  const end = textEnd(code, body.end - 1);
  const added = additions(members, body.body).map((text): Splice => [end, end, `\n  ${text}`]);
  // With no semicolon, a field would take a generator's star as a multiplication.
  const fields = body.body.filter((member) => member.type === 'PropertyDefinition' && !members.has(nameOf(member)));
  const hasStar = [...members.values()].some((text) => text?.startsWith('*'));
  const open = hasStar ? fields.filter(({ end }) => code[end - 1] !== ';') : [];
  return [...open.map(({ end }): Splice => [end, end, ';']), ...splices, ...added];
}

function additions(changed: Changes, existing: AnyNode[]): string[] {
  const names = new Set(existing.map(nameOf));
  return [...changed].flatMap(([name, text]) => (text && !names.has(name) ? text : []));
}

/** Where the blank before a position starts. After a line comment, the line break must stay. */
function textEnd(code: string, position: number): number {
  const end = code.slice(0, position).trimEnd().length;
  return code.slice(code.lastIndexOf('\n', end - 1) + 1, end).includes('//') ? position : end;
}

function nameOf(member: AnyNode): string {
  if (!('key' in member) || ('static' in member && member.static)) return '';
  if (member.key.type === 'Literal') return String(member.key.value);
  return member.key.type === 'Identifier' && !('computed' in member && member.computed) ? member.key.name : '';
}

function functionsOf({ lifeCycles, methods }: Partial<Page>): Entries {
  return { ...lifeCycles, ...methods };
}

function changes(old: Entries, next: Entries, print: (name: string, value: unknown) => string): Changes {
  const names = Object.keys({ ...old, ...next }).filter((name) => !sameJson(own(old, name), own(next, name)));
  return new Map(names.map((name) => [name, Object.hasOwn(next, name) ? print(name, next[name]) : undefined]));
}

function printEntry(name: string, value: unknown): string {
  return `${JSON.stringify(name)}: ${printData(value)}`;
}

function printData(value: unknown): string {
  if (isExpression(value) || isFunction(value)) {
    const tree = readExpression(value.value);
    const text = value.value.slice(tree?.start, tree?.end);
    return tree?.type === 'SequenceExpression' ? `(${text})` : text;
  }
  if (Array.isArray(value)) return `[${value.map(printData).join(', ')}]`;
  if (!isRecord(value)) return JSON.stringify(value);
  const entries = Object.entries(value).map(([name, inner]) => printEntry(name, inner));
  return `{${entries.join(', ')}}`;
}

/** The panel reads only methods, and passes over a field that holds a function. */
function printMethod(name: string, value: unknown): string {
  const key = /^[\p{L}_$][\p{L}\p{N}_$]*$/u.test(name) ? name : JSON.stringify(name);
  const code = printData(value);
  const whole = readExpression(code);
  const tree = whole && unwrap(whole);
  if (tree?.type !== 'FunctionExpression' && tree?.type !== 'ArrowFunctionExpression') {
    return `${key}(...args) { return (${code}).apply(this, args); }`;
  }
  const text = ({ start, end }: AnyNode): string => code.slice(start, end);
  const body = tree.body.type === 'BlockStatement' ? text(tree.body) : `{ return ${text(tree.body)}; }`;
  return `${tree.async ? 'async ' : ''}${tree.generator ? '*' : ''}${key}(${tree.params.map(text).join(', ')}) ${body}`;
}

function readExpression(code: string): ReturnType<typeof parseExpression> {
  return syntaxFault(code) ? undefined : parseExpression(code);
}
