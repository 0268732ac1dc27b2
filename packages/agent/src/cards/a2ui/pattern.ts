import type { RE2JS } from 're2js';
import { messageOf } from '../../errors.ts';
import { CardError, quote } from './card-error.ts';

const LONGEST = 256;
/** A lookahead that holds no group of its own, straight after the opening `^`. */
const LOOKAHEAD = /^\^\(\?([=!])((?:\\.|\[(?:\\.|[^\]\\])*\]|[^()[\\])*)\)/;

let engine: typeof RE2JS;

/** The engine is several times the size of the rest, so only a template that may hold a pattern loads it. */
export async function loadPatternEngine(template: unknown): Promise<void> {
  if (/regex/i.test(JSON.stringify(template) ?? '')) engine ??= (await import('re2js')).RE2JS;
}

/**
 * Tests in linear time, because a pattern from a model or a tool could otherwise freeze the UI. RE2 has no lookahead,
 * so the leading ones with which passwords are checked become tests of their own.
 */
export function matches(text: string, pattern: string): boolean {
  if (pattern.length > LONGEST) throw new CardError(`The pattern ${quote(pattern)} is over ${LONGEST} characters.`);
  const [whole, sign, inner] = LOOKAHEAD.exec(pattern) ?? [];
  if (whole) {
    const rest = matches(text, `^${pattern.slice(whole.length)}`);
    return matches(text, `^(?:${inner})`) === (sign === '=') && rest;
  }
  try {
    return engine.compile(engine.translateRegExp(pattern)).matcher(text).find();
  } catch (error) {
    throw new CardError(`The pattern ${quote(pattern)} cannot be used: ${messageOf(error)}.`);
  }
}
