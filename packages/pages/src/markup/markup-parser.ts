import { isRecord } from '../document/json.ts';
import { limits } from '../document/limits.ts';
import { isExpression } from '../document/nodes.ts';
import type { PageNode } from '../document/page.ts';
import { type Attributes, addAttribute, nodeFromTag, VOID_TAGS } from './attributes.ts';
import { attributeValue, type Code, childValues, ELEMENT_NAME } from './code-values.ts';
import { CodeError } from './javascript.ts';
import { decodeEntities, packChildren, readText } from './jsx-text.ts';
import { scanCode, takeComment } from './scan-code.ts';
import { MarkupError, type Reading, Source } from './source.ts';

const TEXT_STOP = /[<{]/g;
const NAME_STOP = /[^\w$.:@-]/g;
const SPACE_STOP = /\S/g;
const BARE_VALUE_STOP = /[\s>]/g;
const QUOTE_STOPS: Record<string, RegExp> = { '"': /"/g, "'": /'/g };

/** An element whose closing tag has not come yet. A fragment, and the top level, have no `node`. */
interface Open {
  node?: PageNode;
  children: unknown[];
  text: string;
  /** It is inside braces, so where it belongs is not known until they close. */
  inCode: boolean;
}

/** Parses markup as it streams, reading each character once. It never throws: mistakes gather in `errors`. */
export class MarkupParser {
  readonly errors: MarkupError[] = [];
  /** Grows whenever `items` may have changed. */
  version = 0;
  private depth = 0;
  private count = 0;
  private readonly source = new Source();
  private readonly open: Open[] = [];
  private readonly reading = this.readAll();
  private readonly assignId: (given: string) => string;

  /** `assignId` is called once for each node, with the id in its tag or an empty one. */
  constructor(assignId = (given: string): string => given) {
    this.assignId = assignId;
  }

  push(fragment: string): void {
    this.source.append(fragment);
    this.reading.next();
  }

  end(): void {
    this.source.ended = true;
    this.reading.next();
  }

  /** The top-level nodes and text so far, as if every open element closed here. Finished nodes keep their identity. */
  items(): unknown[] {
    const inCode = this.open.findIndex((element) => element.inCode);
    return this.open.slice(0, inCode < 0 ? undefined : inCode).reduceRight((inner: unknown[], element) => {
      const text = readText(element.text.replace(/&#?\w{0,8}$/, ''));
      return close(element.node, [...element.children, ...(text ? [text] : [])].concat(inner));
    }, []);
  }

  private *readAll(): Reading<void> {
    const top: Open = { children: [], text: '', inCode: false };
    this.open.push(top);
    try {
      const stray = yield* this.readChildren(top);
      if (stray !== undefined) this.fail(`</${stray}> closes nothing.`);
    } catch (error) {
      if (!(error instanceof MarkupError)) throw error;
      this.errors.push(error);
    }
  }

  /** Answers the name in the closing tag that ends them, or nothing at the end of the text. */
  private *readChildren(element: Open): Reading<string | undefined> {
    const { source } = this;
    const addText = (piece: string): void => {
      element.text += piece;
      if (piece.trim()) this.version++;
    };
    for (;;) {
      yield* source.takeUntil(TEXT_STOP, addText);
      const next = yield* source.peek(2);
      if (next[0] === '<' && !/^<[A-Za-z>/!]/.test(next)) {
        addText(yield* source.take());
        continue;
      }
      const text = readText(element.text);
      if (text) element.children.push(text);
      element.text = '';

      let found: unknown[] = [];
      if (next === '') return undefined;
      if (yield* source.takeIf('{')) found = (yield* this.readCode(childValues)) ?? [];
      else if (yield* source.takeIf('<!')) yield* source.takeThrough((yield* source.takeIf('--')) ? '-->' : '>');
      else if (yield* source.takeIf('</')) {
        const name = yield* source.takeUntil(NAME_STOP);
        yield* source.takeUntil(SPACE_STOP);
        if (!(yield* source.takeIf('>'))) this.fail(`</${name} needs a > to end it.`);
        if (!VOID_TAGS.includes(name)) return name;
      } else found = yield* this.readElement(false);
      for (const item of found) element.children.push(item);
      if (found.length > 0) this.version++;
    }
  }

  private *readElement(inCode: boolean): Reading<unknown[]> {
    const { source } = this;
    const start = source.offset;
    if (++this.depth > limits.depth) this.fail(`elements are nested more than ${limits.depth} deep.`);
    if (++this.count > limits.nodes) this.fail(`a page holds at most ${limits.nodes} nodes.`);
    yield* source.take();
    const name = yield* source.takeUntil(NAME_STOP);
    const { attributes, selfClosing } = yield* this.readAttributes(name);
    // Other platforms' pages have a component named Fragment, which is told from React's by its id.
    const isFragment = !name || (/^(React\.)?Fragment$/.test(name) && !attributes.fields.has('id'));
    const node = isFragment ? undefined : nodeFromTag(name, attributes);
    if (node) node.id = this.assignId(node.id);
    else if (attributes.fields.size > 0) this.fail('a fragment takes no attributes. Put them on a component.', start);

    let items: unknown[] = node ? [node] : [];
    if (!selfClosing && !VOID_TAGS.includes(name)) {
      const element: Open = { node, children: [], text: '', inCode };
      this.open.push(element);
      this.version++;
      const closing = yield* this.readChildren(element);
      if (closing !== name && closing !== '') {
        const met = closing === undefined ? 'the markup ends' : `</${closing}> comes`;
        this.fail(`<${name}> is still open when ${met}. Close it with </${name}>, or write <${name} … />.`, start);
      }
      this.open.pop();
      items = close(node, element.children);
    }
    this.depth--;
    return items;
  }

  private *readAttributes(tag: string): Reading<{ attributes: Attributes; selfClosing: boolean }> {
    const { source } = this;
    const attributes: Attributes = { fields: new Map(), props: new Map() };
    for (;;) {
      yield* source.takeUntil(SPACE_STOP);
      if (yield* source.takeIf('>')) return { attributes, selfClosing: false };
      if (yield* source.takeIf('/>')) return { attributes, selfClosing: true };
      if ((yield* source.takeIf('/')) && (yield* takeComment(source))) continue;
      if (yield* source.takeIf('{')) {
        for (const [name, value] of (yield* this.readCode(spreadEntries)) ?? []) attributes.props.set(name, value);
        continue;
      }
      const name = yield* source.takeUntil(NAME_STOP);
      if (!name) {
        const met = yield* source.peek();
        this.fail(
          met
            ? `unexpected ${met} in <${tag}>. Write name="text" or name={value}; for text with quotes, name={'a "b"'}.`
            : `the markup ends inside <${tag}>. End the tag with > or />.`,
        );
      }
      if (name.endsWith('__proto__')) this.fail('"__proto__" cannot be an attribute.');
      yield* source.takeUntil(SPACE_STOP);
      const { value, endsTag } = (yield* source.takeIf('=')) ? yield* this.readValue(name) : { value: true };
      addAttribute(attributes, name, value);
      if (endsTag && (yield* source.takeIf('>'))) return { attributes, selfClosing: true };
    }
  }

  private *readValue(name: string): Reading<{ value: unknown; endsTag?: boolean }> {
    const { source } = this;
    yield* source.takeUntil(SPACE_STOP);
    const start = source.offset;
    if (yield* source.takeIf('{')) return { value: yield* this.readCode(attributeValue) };
    const first = yield* source.peek();
    if (first === '<') return { value: { type: 'JSSlot', value: yield* this.readElement(true) } };
    if (first === '[' || first === '\\') this.fail(`write ${name}="text" or ${name}={value}, with no backslashes.`);
    const quote = QUOTE_STOPS[first];
    if (!quote) {
      const bare = yield* source.takeUntil(BARE_VALUE_STOP);
      const endsTag = bare.endsWith('/') && (yield* source.peek()) === '>';
      return { value: endsTag ? bare.slice(0, -1) : bare, endsTag };
    }
    yield* source.take();
    const text = yield* source.takeUntil(quote);
    if (!(yield* source.take())) this.fail(`the value of ${name} has no closing ${first}.`, start);
    return { value: decodeEntities(text) };
  }

  /** Bad code spoils nothing round it, so parsing goes on and finds the other mistakes too. */
  private *readCode<Value>(interpret: (code: Code) => Value): Reading<Value | undefined> {
    const start = this.source.offset - 1;
    const elements: Code['elements'] = new Map();
    const text = yield* scanCode(this.source, () => this.readElementInCode(elements));
    try {
      return interpret({ text, elements });
    } catch (error) {
      if (!(error instanceof CodeError)) throw error;
      this.errors.push(new MarkupError(error.message.replace(/\$element\$\d*/g, '<…/>'), start));
      return undefined;
    }
  }

  private *readElementInCode(elements: Code['elements']): Reading<string> {
    const name = ELEMENT_NAME + elements.size;
    elements.set(name, yield* this.readElement(true));
    return name;
  }

  private fail(message: string, offset = this.source.offset): never {
    throw new MarkupError(message, offset);
  }
}

function close(node: PageNode | undefined, children: unknown[]): unknown[] {
  return node ? [{ ...node, children: packChildren(children) }] : children;
}

/** `{...{ "any name": 1 }}` sets props whose names are not valid attributes, or are taken by fields. */
function spreadEntries(code: Code): [string, unknown][] {
  const text = code.text.replace(/^\s*\.\.\./, '');
  const value = attributeValue({ ...code, text });
  if (value === undefined) return [];
  if (isRecord(value) && !isExpression(value)) return Object.entries(value);
  throw new CodeError('props cannot be spread from a variable. Write each one as name={value}.');
}
