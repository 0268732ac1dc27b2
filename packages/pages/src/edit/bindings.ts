import { isRecord, mapValues, own, toList } from '../document/json.ts';
import { expression, isExpression, isFunction, isNode, isSlot } from '../document/nodes.ts';
import { packChildren } from '../markup/jsx-text.ts';
import { parseItems } from '../markup/read-markup.ts';
import { Refusal } from './requests.ts';

// JSON has no way to write code, so in `set` and `page` a string does it as markup would, with braces.
// Only braces round something that is plainly code count, so "{name}" and '{"a":1}' stay text. {"…"} quotes any text.
const CODE =
  /\{\s*(?:[!(`<]|"(?:[^"\\]|\\.){0,200}"\}|(?:item|index|function|async)\b|[A-Za-z_$][\w$]*(?:\??\.[A-Za-z_$]|[[(]|\s*=>))/;

/** A value in which strings such as `{state.total}` and `Total: {state.total}` have become code. */
export function readBindings(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(readBindings);
  if (isRecord(value))
    return isExpression(value) || isFunction(value) || isSlot(value) ? value : mapValues(value, readBindings);
  if (typeof value !== 'string' || !CODE.test(value)) return value;
  const whole = /^\{.*\}$/s.test(value) ? parseItems(`<a value=${value}/>`) : undefined;
  const [holder] = whole?.faults.length === 0 ? whole.items : [];
  if (isNode(holder) && Object.keys(holder.props ?? {}).length === 1) return own(holder.props, 'value');
  const parts = toList(readTextBindings(value));
  return parts.some(isExpression) ? expression(`\`${parts.map(templatePart).join('')}\``) : value;
}

/** Text as children: a string, an expression, or a list of both. */
export function readTextBindings(text: string): unknown {
  if (!CODE.test(text)) return text;
  const { items, faults } = parseItems(text);
  if (items.some(isNode)) throw new Refusal('text cannot hold elements. Use insert or replace for those.');
  if (faults.length > 0) throw new Refusal(faults.join(' '));
  return packChildren(items);
}

function templatePart(part: unknown): string {
  return isExpression(part) ? `\${${part.value}}` : String(part).replace(/[`\\]|\$(?=\{)/g, '\\$&');
}
