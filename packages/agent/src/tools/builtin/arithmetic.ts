import { Decimal as DefaultDecimal } from 'decimal.js';

type Decimal = DefaultDecimal;

const LONGEST_EXPRESSION = 1000;
/** A result with more digits than this is reported as approximate, and to `SHOWN_DIGITS`. */
const EXACT_DIGITS = 200;
const SHOWN_DIGITS = 30;
const Decimal = DefaultDecimal.clone({
  precision: EXACT_DIGITS + 20,
  maxE: 9999,
  minE: -9999,
  toExpPos: EXACT_DIGITS,
  toExpNeg: -30,
});

const SPELLINGS: Record<string, string> = { '×': '*', '÷': '/', '−': '-', '**': '^', π: 'pi' };
const UNARY = ['sqrt', 'abs', 'floor', 'ceil', 'ln', 'exp', 'sin', 'cos'] as const;

/**
 * Evaluates an expression as it is written on paper: `-2^2` is -4, `17% * 240` is 40.8, and `7 % 2` is 1.
 * JavaScript parsers read each of those differently or not at all, hence the small grammar here.
 */
export function evaluate(expression: string): string {
  if (expression.length > LONGEST_EXPRESSION) throw new Error(`the limit is ${LONGEST_EXPRESSION} characters.`);
  const words =
    expression
      .normalize('NFKC')
      .toLowerCase()
      .match(/(\d+\.?\d*|\.\d+)(e[+-]?\d+)?|[a-z]+|\*\*|\S/g) ?? [];
  const tokens = words.map((word) => (Object.hasOwn(SPELLINGS, word) ? SPELLINGS[word] : word));
  let at = 0;

  const take = (token: string): boolean => tokens[at] === token && ++at > 0;
  const unexpected = (): Error =>
    new Error(
      at < tokens.length
        ? `"${tokens[at]}" is not expected there. Write numbers without separators or units.`
        : 'the expression ends too soon.',
    );

  function sum(): Decimal {
    let value = product();
    for (let sign = tokens[at]; take('+') || take('-'); sign = tokens[at]) {
      const start = at;
      const term = product();
      if (at === start + 2 && tokens[at - 1] === '%')
        throw new Error('adding a percentage is ambiguous. Write x * 1.1, or x + 0.1.');
      value = sign === '+' ? value.plus(term) : value.minus(term);
    }
    return value;
  }

  function product(): Decimal {
    let value = signed();
    for (;;) {
      if (take('*') || take('of')) value = value.times(signed());
      else if (take('/')) value = finite(value.div(signed()));
      else if (take('%') || take('mod')) value = value.mod(signed());
      else return value;
    }
  }

  function signed(): Decimal {
    if (take('-')) return signed().neg();
    if (take('+')) return signed();
    let value = atom();
    if (tokens[at] === '%' && tokens[at + 1] === '-' && tokens[at + 3] !== '%')
      throw new Error('"% -" is ambiguous. Write x mod -y, or (x%) - y.');
    // A `%` is a percentage unless an operand follows it.
    if (tokens[at] === '%' && /^(of|[-+*/),^]|)$/.test(tokens[at + 1] ?? '') && take('%')) value = value.div(100);
    return take('^') ? finite(value.pow(signed())) : value;
  }

  function atom(): Decimal {
    const token = tokens[at] ?? '';
    if (take('pi')) return Decimal.acos(-1);
    if (take('e')) return Decimal.exp(1);
    if (/^\.?\d/.test(token) && take(token)) return new Decimal(token);
    const name = /^[a-z]/.test(token) && tokens[at + 1] === '(' && take(token) ? token : undefined;
    if (!take('(')) throw unexpected();
    const first = sum();
    const rest: Decimal[] = [];
    while (name && take(',')) rest.push(sum());
    if (!take(')')) throw unexpected();
    return name ? finite(call(name, first, rest)) : first;
  }

  const value = finite(sum());
  if (at < tokens.length) throw unexpected();
  return value.sd() > EXACT_DIGITS ? `≈ ${value.toSignificantDigits(SHOWN_DIGITS)}` : value.toString();
}

function call(name: string, first: Decimal, rest: Decimal[]): Decimal {
  const unary = UNARY.find((known) => known === name);
  if (name === 'tan')
    return call('sin', first, rest)
      .div(call('cos', first, rest))
      .toDP(EXACT_DIGITS + 5);
  // What is left of sin(pi) is the error in pi, not a result.
  if (unary && rest.length === 0)
    return /sin|cos/.test(unary) ? first[unary]().toDP(EXACT_DIGITS + 10) : first[unary]();
  if (name === 'min' || name === 'max') return Decimal[name](first, ...rest);
  if (name === 'round' && rest.length < 2) return first.toDecimalPlaces(rest[0]?.toNumber() ?? 0);
  if (name === 'log' && rest.length < 2) return first.log(rest[0]);
  throw new Error(`there is no function ${name} with ${rest.length + 1} argument(s).`);
}

function finite(value: Decimal): Decimal {
  if (!value.isFinite()) throw new Error('the result is undefined or too large, as when dividing by zero.');
  return value;
}
