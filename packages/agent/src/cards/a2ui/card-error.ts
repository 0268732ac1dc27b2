const MOST_PROBLEMS = 8;

/** Why a card cannot be drawn. Each problem says where it is and how to mend it. */
export class CardError extends Error {
  override readonly name = 'CardError';

  constructor(...problems: string[]) {
    const rest = problems.length - MOST_PROBLEMS;
    super([...problems.slice(0, MOST_PROBLEMS), ...(rest > 0 ? [`And ${rest} more.`] : [])].join('\n'));
  }
}

/** Enough of a wrong value to find it by. */
export function quote(value: unknown): string {
  const text = JSON.stringify(value) ?? 'nothing';
  return text.length > 40 ? `${text.slice(0, 40)}…` : text;
}

/** Names come from outside, so one may be `constructor`. */
export function own<Value>(table: Readonly<Record<string, Value>>, name: unknown): Value | undefined {
  return typeof name === 'string' && Object.keys(table).includes(name) ? table[name] : undefined;
}
