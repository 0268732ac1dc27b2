import { fold } from './cells.ts';
import { ROW_FIELDS, tableLimits } from './table.ts';

export function isReserved(name: string): boolean {
  return name in {} || ROW_FIELDS.some((field) => field.name === name);
}

/** A name that page code can write, made from what a person calls the thing. It joins those that are `taken`. */
export function freeName(title: string, taken: Set<string>): string {
  const words = fold(title).match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  const base = (/^\p{L}/u.test(words[0] ?? '') ? words : ['field', ...words])
    .join('_')
    .slice(0, tableLimits.nameLength - 4);
  let name = base;
  for (let number = 2; taken.has(name) || isReserved(name); number++) name = `${base}_${number}`;
  taken.add(name);
  return name;
}
