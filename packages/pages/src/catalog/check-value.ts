import { offer } from '@mortise/agent/documents';
import { isRecord, own } from '../document/json.ts';
import { clip } from '../document/node-text.ts';
import { isExpression, isFunction, isNode, isSlot, isTranslation } from '../document/nodes.ts';
import { readFunction, syntaxFault } from '../markup/javascript.ts';
import type { Prop, PropType } from './catalog.ts';
import { describeType } from './signatures.ts';

const EXPECTED = {
  string: 'a string',
  number: 'a number',
  boolean: 'true or false',
  function: 'a function, such as {() => setState({ open: true })}',
};

/** Why a value is not of a type. `name` is how the faults refer to the value. */
export function typeFaults(name: string, value: unknown, type: PropType): string[] {
  if (type === 'any' || isExpression(value)) return [];
  const mistyped = (expected: string): string[] => [`${name} must be ${expected}, not ${show(value)}.`];
  if (typeof type === 'string') {
    const fits =
      type === 'function' ? isFunction(value) : typeof value === type || (type === 'string' && isTranslation(value));
    return fits ? [] : mistyped(EXPECTED[type]);
  }
  if ('oneOf' in type) {
    if (type.oneOf.some((choice) => choice === value)) return [];
    return [
      `${name} cannot be ${show(value)}. ${offer(String(typeof value === 'object' ? '' : value), type.oneOf.map(String))}`,
    ];
  }
  if ('listOf' in type) {
    if (!Array.isArray(value)) return mistyped(`a list, ${describeType(type)}`);
    return value.flatMap((item) => typeFaults(`${name}[]`, item, type.listOf));
  }
  if (!isRecord(value)) return mistyped(`an object, ${describeType(type)}`);
  return [
    ...Object.entries(value)
      .filter(([key]) => !type.takesOthers || own(type.fields, key))
      .flatMap(([key, item]) => entryFaults(`${name}.`, key, item, type.fields)),
    ...missingFaults(`${name}.`, value, type.fields),
  ];
}

export function entryFaults(
  prefix: string,
  key: string,
  value: unknown,
  props: Readonly<Record<string, Prop>>,
): string[] {
  const prop = own(props, key);
  if (prop) return typeFaults(prefix + key, value, prop.type);
  return [`${prefix}${key} does not exist. ${offer(key, Object.keys(props))}`];
}

export function missingFaults(
  prefix: string,
  values: Record<string, unknown> | undefined,
  props: Readonly<Record<string, Prop>>,
): string[] {
  return Object.entries(props)
    .filter(([key, prop]) => prop.required && own(values, key) === undefined)
    .map(([key, prop]) => `${prefix}${key} is required (${describeType(prop.type)}).`);
}

/** Syntax errors in the code anywhere in a value. Nodes inside it are checked on their own. */
export function codeFaults(name: string, value: unknown): string[] {
  if (isExpression(value) || isFunction(value)) {
    const fault = syntaxFault(value.value);
    if (fault) return [`${name}: ${fault}`];
    return isFunction(value) && !readFunction(value.value)
      ? [`${name} must be a function, not ${show(value.value)}.`]
      : [];
  }
  if (typeof value !== 'object' || value === null || isNode(value)) return [];
  if (isRecord(value) && (value.type === 'JSExpression' || value.type === 'JSFunction')) {
    return [`${name}: a ${value.type} holds its code as a string in "value".`];
  }
  return Object.values(value).flatMap((item) => codeFaults(name, item));
}

export function show(value: unknown): string {
  return isSlot(value) ? 'an element' : isFunction(value) ? 'a function' : clip(JSON.stringify(value) ?? 'nothing', 40);
}
