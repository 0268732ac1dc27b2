// A setting's value as the text that a person types, and back.
import type { Setting } from '@mortise/workflows';

type Kind = Setting['type'];

const VERBATIM: Kind[] = ['text', 'url', 'code'];

export function showValue(value: unknown, kind: Kind): string {
  if (value === undefined) return '';
  if (kind === 'texts' && Array.isArray(value)) return value.join('\n');
  if (typeof value !== 'string') return JSON.stringify(value, null, 2);
  const readsAsItself = VERBATIM.includes(kind) || (!looksLikeJson(value) && value !== '' && value === value.trim());
  return readsAsItself ? value : JSON.stringify(value);
}

/** An empty field gives `null`, which unsets. Throws for a list or an object that is not JSON. */
export function readValue(typed: string, kind: Kind): unknown {
  const text = typed.trim();
  if (text === '') return null;
  if (VERBATIM.includes(kind)) return kind === 'url' ? text : typed;
  if (kind === 'texts') return text.split(/\s*\n\s*/);
  if (kind === 'number' && Number.isFinite(Number(text))) return Number(text);
  return looksLikeJson(text) ? JSON.parse(text) : text;
}

/** A number counts only if it would be written the same again: 007 and a 20-digit id stay text. */
function looksLikeJson(text: string): boolean {
  const isNumber = Number.isFinite(Number(text)) && String(Number(text)) === text;
  return isNumber || /^(true$|false$|null$|".*"$|\[|\{(?!\{))/s.test(text);
}
