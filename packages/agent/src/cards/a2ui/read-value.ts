import { messageOf } from '../../errors.ts';
import { isRecord } from '../../json/values.ts';
import { own, quote } from './card-error.ts';
import { type Fields, type Kind, listFields } from './catalog.ts';
import type { Expression } from './expression.ts';
import { functions } from './functions.ts';
import { parseInterpolation } from './interpolation.ts';
import { isSafeLink, isSafeMedia } from './safe-url.ts';

/** `nested` is our shorthand: children are written in place, and any string may hold `${…}`. */
export type Dialect = '1.0' | '0.9' | 'nested';

/** Reading goes on past a problem, so that one refusal lists them all. */
export interface Reading {
  dialect: Dialect;
  problems: string[];
}

export const NOTHING: Expression = { is: 'literal', value: undefined };

const isString = (value: unknown): value is string => typeof value === 'string';

/** What a literal of each kind must be. */
const LITERALS: Record<string, [wanted: string, fits: (value: unknown) => boolean]> = {
  string: ['a string', isString],
  number: ['a number', (value) => typeof value === 'number'],
  count: ['a whole number from 0', (value) => Number.isInteger(value) && Number(value) >= 0],
  boolean: ['true or false', (value) => typeof value === 'boolean'],
  strings: ['a list of strings', (value) => Array.isArray(value) && value.every(isString)],
  conditions: ['a list of two or more conditions', (value) => Array.isArray(value) && value.length > 1],
  list: ['a list', Array.isArray],
  options: ['a list of strings or of {label, value}', Array.isArray],
  icon: ['a name or {svgPath}', (value) => isString(value) || (isRecord(value) && 'svgPath' in value)],
  link: ['an http, https or mailto URL', (value) => isString(value) && isSafeLink(value)],
  media: ['an http, https or data URL', (value) => isString(value) && (value === '' || isSafeMedia(value))],
};

export function report(reading: Reading, where: string, problem: string): Expression {
  reading.problems.push(`${where}: ${problem}`);
  return NOTHING;
}

/** Reads each field that `raw` has, and reports those that it lacks or should not have. */
export function readFields<Value>(
  raw: Record<string, unknown>,
  fields: Fields,
  where: string,
  reading: Reading,
  read: (value: unknown, kind: Kind, where: string, reading: Reading) => Value,
): [string, Value][] {
  const known = listFields(fields);
  const names = known.map(({ name }) => name);
  for (const name of Object.keys(raw)) {
    if (!names.includes(name)) report(reading, where, `there is no ${quote(name)}. It takes ${names.join(', ')}.`);
  }
  return known.flatMap(({ name, kind, optional }): [string, Value][] => {
    if (raw[name] !== undefined) return [[name, read(raw[name], kind, `${where}.${name}`, reading)]];
    if (!optional) report(reading, where, `"${name}" is missing.`);
    return [];
  });
}

export function readValue(raw: unknown, kind: Kind, where: string, reading: Reading): Expression {
  if (typeof kind !== 'string') {
    if (isString(raw) && kind.includes(raw)) return { is: 'literal', value: raw };
    return report(reading, where, `${quote(raw)} is not one of ${kind.join(', ')}.`);
  }
  if (isString(raw) && reading.dialect === 'nested' && raw.includes('${')) return readText(raw, where, reading);
  if (isRecord(raw)) {
    // In v1.0 an object with a plain `path` or `call` is data.
    const marked = (key: string): unknown => raw[`@${key}`] ?? (reading.dialect === '1.0' ? undefined : raw[key]);
    const [pointer, name] = [marked('path'), marked('call')];
    if (isString(pointer) && Object.keys(raw).length === 1) return { is: 'binding', pointer };
    if (name !== undefined) return readCall(raw, name, kind, where, reading);
  }

  const [wanted, fits] = LITERALS[kind] ?? [];
  if (fits && !fits(raw)) return report(reading, where, `expected ${wanted} or a binding, not ${quote(raw)}.`);
  const readPart = (part: unknown, key: string | number): Expression =>
    readValue(part, kind === 'conditions' ? 'boolean' : 'value', `${where}.${key}`, reading);
  if (Array.isArray(raw)) return { is: 'list', parts: raw.map(readPart) };
  if (!isRecord(raw)) return { is: 'literal', value: raw };
  // In v1.0 a doubled `@` escapes a key that begins with one.
  return { is: 'record', fields: Object.keys(raw).map((key) => [key.replace(/^@@/, '@'), readPart(raw[key], key)]) };
}

function readCall(
  raw: Record<string, unknown>,
  name: unknown,
  kind: Kind,
  where: string,
  reading: Reading,
): Expression {
  const callee = own(functions, name);
  if (!callee) return report(reading, where, `no function ${quote(name)}. Use ${Object.keys(functions).join(', ')}.`);
  const { args = {}, returnType = 'any' } = raw;
  const call = `${where}.${name}()`;
  if (!isRecord(args)) return report(reading, call, '"args" must be an object of named arguments.');
  if (returnType !== 'any' && returnType !== callee.returns) {
    report(reading, call, `it returns ${callee.returns}, not ${quote(returnType)}.`);
  }
  if (kind === 'boolean' && callee.returns !== 'boolean') report(reading, call, 'it does not return true or false.');
  if (callee.oneOf?.every((arg) => args[arg] === undefined))
    report(reading, call, `give ${callee.oneOf.join(' or ')}.`);
  if (name === 'formatString' && isString(args.value)) return readText(args.value, call, reading);
  return {
    is: 'call',
    callee,
    args: { is: 'record', fields: readFields(args, callee.args, call, reading, readValue) },
  };
}

/** Text that is one `${…}` and nothing else keeps its value's type, and can be written to if it is a path. */
function readText(text: string, where: string, reading: Reading): Expression {
  try {
    const parts = parseInterpolation(text).map((part) =>
      readValue(part, 'value', where, { ...reading, dialect: '1.0' }),
    );
    const only = reading.dialect === 'nested' && parts.length === 1 && parts[0];
    return only ? { ...only, interpolated: true } : { is: 'text', parts };
  } catch (error) {
    return report(reading, where, messageOf(error));
  }
}
