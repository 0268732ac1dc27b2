import type { Node as Syntax } from 'jsonc-parser';
import { isRecord, own } from './json.ts';

/** What to write for an object, and the part of the old text that it came from, wherever that was. */
export type Trace = (value: object) => { value: unknown; origin: Syntax | undefined } | undefined;

/** An array's item, or an object's entry with its key as written. */
interface Member {
  label: string;
  value: unknown;
  origin?: Syntax;
  /** An entry that a later one with the same key hides. */
  verbatim?: string;
}

/** `text` with `value` in the place of `target`. Whatever the two share keeps its order, spacing and spelling. */
export function rewriteJson(text: string, target: Syntax, value: unknown, trace: Trace): string {
  const lineEnd = /\r?\n/.exec(text.trim())?.[0] ?? '';
  const unit = /\n([ \t]+)\S/.exec(text)?.[1] ?? '';
  const colon = /":[ \t]/.test(text.slice(0, 200)) ? ': ' : ':';
  const endOf = ({ offset, length }: Syntax): number => offset + length;
  const sourceOf = (syntax: Syntax): string => text.slice(syntax.offset, endOf(syntax));

  function membersOf(container: object, origin: Syntax | undefined): Member[] {
    const old = origin?.children ?? [];
    if (Array.isArray(container)) return alignItems(container, old);
    const record = container as Record<string, unknown>;
    const keyOf = (entry: Syntax): string => entry.children?.[0]?.value;
    const last = new Map(old.map((entry) => [keyOf(entry), entry]));
    const kept = old.map((entry): Member => {
      const inner = entry.children?.[1];
      const verbatim = last.get(keyOf(entry)) === entry ? undefined : sourceOf(entry);
      return {
        label: text.slice(entry.offset, inner?.offset),
        value: own(record, keyOf(entry)),
        origin: inner,
        verbatim,
      };
    });
    const added = Object.keys(record).filter((key) => !last.has(key));
    return [...kept, ...added.map((key) => ({ label: JSON.stringify(key) + colon, value: record[key] }))].filter(
      (member) => member.value !== undefined,
    );
  }

  /** In a list that grew or shrank, an item is the old one with the same JSON. */
  function alignItems(items: unknown[], old: Syntax[]): Member[] {
    const equal = new Map<string, Syntax>();
    const isResized = items.length !== old.length && !items.some((item) => isRecord(item) && trace(item));
    for (const item of isResized ? old : []) equal.set(JSON.stringify(JSON.parse(sourceOf(item))), item);
    return items.map((item, index) => ({
      label: '',
      value: item ?? null,
      origin: (isResized && equal.get(JSON.stringify(item))) || old[index],
    }));
  }

  function print(given: unknown, counterpart: Syntax | undefined, indent: string): string {
    if (typeof given !== 'object' || given === null) {
      return counterpart && !counterpart.children && counterpart.value === given
        ? sourceOf(counterpart)
        : JSON.stringify(given);
    }
    const traced = trace(given) ?? { value: given, origin: counterpart };
    const isArray = Array.isArray(given);
    const origin = traced.origin?.type === (isArray ? 'array' : 'object') ? traced.origin : undefined;
    const members = membersOf(traced.value as object, origin);
    const old = origin?.children ?? [];
    if (members.length === 0) return origin && old.length === 0 ? sourceOf(origin) : isArray ? '[]' : '{}';

    const { gaps, closing } = spacing(origin, indent);
    let result = isArray ? '[' : '{';
    for (const [index, { label, value: inner, origin: from, verbatim }] of members.entries()) {
      const gap = gaps[index] ?? (gaps.length > 1 ? gaps.at(-1) : `,${gaps[0]}`) ?? '';
      result += gap + (verbatim ?? label + print(inner, from, indentAfter(gap, indent)));
    }
    return result + closing + (isArray ? ']' : '}');
  }

  /** The text before each member and before the closing bracket, shifted if the container now lies at another depth. */
  function spacing(origin: Syntax | undefined, indent: string): { gaps: string[]; closing: string } {
    const old = origin?.children ?? [];
    const last = old.at(-1);
    if (!origin || !last)
      return lineEnd ? { gaps: [lineEnd + indent + unit], closing: lineEnd + indent } : { gaps: [''], closing: '' };
    const was = indents.get(origin) ?? '';
    const shift = (gap: string): string => (was === indent ? gap : gap.replaceAll(`\n${was}`, `\n${indent}`));
    const gaps = old.map((member, index) => {
      const previous = old[index - 1];
      return shift(text.slice(previous ? endOf(previous) : origin.offset + 1, member.offset));
    });
    return { gaps, closing: shift(text.slice(endOf(last), endOf(origin) - 1)) };
  }

  /** For each container, the indentation that `print` gives it if nothing has moved. */
  const indents = new Map<Syntax, string>();
  function measure(container: Syntax, indent: string): void {
    indents.set(container, indent);
    const { gaps } = spacing(container, indent);
    for (const [index, member] of (container.children ?? []).entries()) {
      const inner = member.type === 'property' ? member.children?.[1] : member;
      if (inner?.children) measure(inner, indentAfter(gaps[index] ?? '', indent));
    }
  }

  const indent = indentAfter(text.slice(0, target.offset), '');
  measure(target, indent);
  return text.slice(0, target.offset) + print(value, target, indent) + text.slice(endOf(target));
}

/** The indentation of the line on which some text ends, or `current` if it stays on one line. */
function indentAfter(text: string, current: string): string {
  const lineStart = text.lastIndexOf('\n') + 1;
  return lineStart > 0 ? (/^[ \t]*/.exec(text.slice(lineStart))?.[0] ?? '') : current;
}
