import { clip, mapStrings } from '@mortise/agent/documents';
import type { Setting } from '../definition/setting.ts';
import type { Code } from './code.ts';
import { isCode, isInPath, type SecretText, soleCode, type Template } from './template.ts';

/** A setting with the results of its expressions in place, each encoded for where it stands. */
export function fill(
  { type }: Setting,
  written: unknown,
  templates: ReadonlyMap<string, Template>,
  results: ReadonlyMap<Code, unknown>,
): unknown {
  return mapStrings(written, (text) => {
    const template = templates.get(text) ?? [text];
    const pieces = (encode: (text: string, code: Code, before: Template) => string): SecretText =>
      template.map((part, index) =>
        isCode(part) ? encode(asText(results.get(part), part), part, template.slice(0, index)) : part,
      );
    if (type === 'url') return pieces(forUrl);
    if (type === 'headers') return pieces(forHeader);
    const sole = type === 'text' || type === 'texts' ? undefined : soleCode(template);
    return sole ? results.get(sole) : pieces((value) => value).join('');
  });
}

export function quote({ source }: Code): string {
  return `{{ ${clip(source, 80)} }}`;
}

function asText(value: unknown, code: Code): string {
  if (value === undefined)
    throw new Error(`${quote(code)} has no value. Check the name, or add ?? '' if it may be absent.`);
  return typeof value === 'object' ? (value === null ? '' : JSON.stringify(value)) : String(value);
}

function forUrl(text: string, code: Code, before: Template): string {
  // No encoding helps these: each would turn /users/{{id}} into a request for all users, or for what lies above them.
  if (/^\.{0,2}$/.test(text) && isInPath(before))
    throw new Error(`${quote(code)} is "${text}", which cannot stand in a URL's path.`);
  return encodeURIComponent(text);
}

function forHeader(text: string): string {
  return text.replace(/[^ -~]+/g, encodeURIComponent);
}
