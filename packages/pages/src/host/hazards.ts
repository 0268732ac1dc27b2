import { isRecord, type Path } from '../document/json.ts';
import { clip } from '../document/node-text.ts';
import { isExpression, isNode } from '../document/nodes.ts';
import type { PageNode } from '../document/page.ts';

// What a canvas with no sandbox may run, or send to another host. A false alarm costs one question, so doubt counts.

/** One such thing. Equal keys are the same thing in the same place. */
export interface Hazard {
  key: string;
  /** For people and models: `onClick: code`. */
  description: string;
}

const ACTIVE_TAG =
  /^(script|noscript|style|i?frame|frameset|object|embed|applet|portal|webview|link|meta|base|jsx|component)$/i;
const PLAIN_NAME = /^[\p{L}_$][\p{L}\p{N}_$.-]*$/u;
const IDENTIFIER = /^[A-Za-z_$][\w$]*$/;
const STATE_PATH = /^(this\.)?state(\??\.(?!constructor\b|prototype\b|__)[A-Za-z_$][\w$]*|\[\d+\])+$/;

/** `variable`, `js` and `actionRef` are older spellings that lowcode-engine still turns into code. */
const CODE_TYPE = /^(JS(?!Slot$|ON$)\w+|js|variable|actionRef)$/;
const CODE_FIELDS = ['methods', 'lifeCycles', 'dataSource', 'originCode', 'utils', 'bridge'];
const RAW_PROP = /^(dangerouslySet|v-|__)|(inner|outer|raw)-?html$|^(html|srcdoc)$/i;
const HANDLER_PROP = /^on(?!(e|ly|ce|line)$)./i;
const TAG_PROP = /^(component|is|as|tag|tagName|element|elementType)$/;
const ADDRESS_PROP = /(src|srcset|href|url|uri|link|action|poster|ping|image|img|icon|background|style|css)s?$|^to$/i;
/** What a component shows as it is, so an address there is only words. */
const WORDS_PROP = /^(children|text|title|label|placeholder|alt|help|description)$/;

const HTML = /<[a-z!?/]/i;
const TEMPLATE = /\{\{/;
const MARKDOWN_IMAGE = /!\[/;
const SCRIPT_URL = /(^|[("'=;,])((java|vb)script:|blob:|data:(?!image\/(png|jpeg|gif|webp|avif)[;,]))/i;
const ELSEWHERE = /(^|[\s("',])[/\\]{2}|[a-z]:[/\\]{2}|\b(https?|wss?|ftp):\S/i;

/** Whether it is a component whose whole purpose is to run or load something. */
export function isActiveComponent(name: string): boolean {
  // With a capital, this one is an anchor in every library.
  return name !== 'Link' && (ACTIVE_TAG.test(name) || !PLAIN_NAME.test(name));
}

/** The hazards in what a node holds at `path`, short of the nodes in `spared`, which are looked at on their own. */
export function hazardsIn(value: unknown, path: Path, spared: ReadonlySet<unknown>): Hazard[] {
  const names = path.filter((key) => typeof key === 'string');
  const hazard = (kind: string, part: unknown): Hazard => {
    const json = JSON.stringify(part) ?? '';
    const label = (names[0] === 'props' ? names.slice(1) : names).join('.');
    return { key: JSON.stringify(names) + json, description: `${label}: ${kind}, ${clip(json, 80)}` };
  };
  if (spared.has(value) || value === undefined || value === null) return [];
  const kind = kindByPlace(value, path) ?? kindByShape(value);
  if (kind) return [hazard(kind, value)];
  if (typeof value === 'string') {
    // Rule by rule, so that adding to a sheet does not bring up what was in it.
    return (names.at(-1) === 'css' ? value.split('}') : [value]).flatMap((part) => {
      const found = kindOfText(part, names);
      return found ? hazard(found, part.trim()) : [];
    });
  }
  if (typeof value !== 'object' || isExpression(value)) return [];
  if (isNode(value)) return strayHazards(value, path, spared);
  const entries = Array.isArray(value) ? [...value.entries()] : Object.entries(value);
  return entries.flatMap(([key, inner]) => hazardsIn(inner, [...path, key], spared));
}

/** A node outside any slot is data to us, but a renderer may draw it. */
function strayHazards(node: PageNode, path: Path, spared: ReadonlySet<unknown>): Hazard[] {
  const inner = Object.entries(node).flatMap(([field, value]) => hazardsIn(value, [field], spared));
  return inner.map(({ key, description }) => ({ key: path[1] + key, description }));
}

function kindByPlace(value: unknown, path: Path): string | undefined {
  const name = path.findLast((key) => typeof key === 'string') ?? '';
  const isPlain = typeof value === 'boolean' || typeof value === 'number' || value === '';
  if (path.length === 1 && name === 'componentName')
    return isActiveComponent(String(value)) ? 'a tag that runs' : undefined;
  // Code generators paste these names into source as they are.
  if (path.length <= 2 && !PLAIN_NAME.test(name.replace(/^onUpdate:/, ''))) return 'a name that may be code';
  if (path[0] === 'loopArgs' && path.length > 1 && !isPlain && !IDENTIFIER.test(String(value))) return 'code';
  if (isPlain) return undefined;
  if (CODE_FIELDS.includes(String(path[0]))) return Object.keys(value as object).length > 0 ? 'code' : undefined;
  if (RAW_PROP.test(name)) return 'raw HTML';
  if (HANDLER_PROP.test(name)) return 'an event handler';
  const isBound = isExpression(value);
  if (TAG_PROP.test(name) && (isBound || (typeof value === 'string' && ACTIVE_TAG.test(value.trim())))) {
    return 'a tag that runs';
  }
  return isBound && path.some((key) => ADDRESS_PROP.test(String(key))) ? 'a computed address' : undefined;
}

function kindByShape(value: unknown): string | undefined {
  if (!isRecord(value)) return undefined;
  const { type, params = [], key = '' } = value;
  if (isNode(value) && isActiveComponent(value.componentName)) return 'a tag that runs';
  // An expression may carry a second source, such as `compiled`, that runs in its place.
  if (isExpression(value) && STATE_PATH.test(value.value.trim()) && Object.keys(value).length === 2) return undefined;
  if (typeof type === 'string' && CODE_TYPE.test(type)) return 'code';
  // lowcode-engine evaluates `this.i18n('KEY')`, with the key unescaped.
  if (type === 'i18n' && !(typeof key === 'string' && /^[\w.-]*$/.test(key))) return 'code';
  const arePlain = Array.isArray(params) && params.every((name) => typeof name === 'string' && IDENTIFIER.test(name));
  return type === 'JSSlot' && !arePlain ? 'code' : undefined;
}

function kindOfText(text: string, names: string[]): string | undefined {
  if (HTML.test(text)) return 'raw HTML';
  if (TEMPLATE.test(text)) return 'a template';
  const [field, prop = '', deeper] = names;
  const isWords = field === 'children' || (field === 'props' && deeper === undefined && WORDS_PROP.test(prop));
  if (isWords && !MARKDOWN_IMAGE.test(text)) return undefined;
  // Browsers skip control characters in an address, so `java\tscript:` runs.
  const read = text.replace(/\p{Cc}/gu, '').trim();
  if (SCRIPT_URL.test(read.replaceAll(' ', ''))) return 'an address that runs';
  // CSS and Markdown can spell an address in escapes, and state may end up in either.
  const mayBeCss = field === 'state' || names.some((name) => /style|css/i.test(name));
  const isEscaped = isWords || (mayBeCss && read.includes('\\'));
  return isEscaped || ELSEWHERE.test(read) || ELSEWHERE.test(text) ? 'an address on another host' : undefined;
}
