import { isRecord } from '../../json/values.ts';
import { own, quote } from './card-error.ts';
import { type ComponentName, components, type Fields, isInput, type Kind } from './catalog.ts';
import type { Expression } from './expression.ts';
import { NOTHING, type Reading, readFields, readValue, report } from './read-value.ts';

export type Action =
  | { is: 'event'; name: string; context: Expression; userMessage: Expression }
  | { is: 'function'; call: Expression; opens: boolean };

/** The fields that are not values. A child is the id of a component. */
export type Structure =
  | { is: 'child'; id: string }
  | { is: 'children'; ids: string[] }
  | { is: 'repeat'; id: string; pointer: string }
  | { is: 'tabs'; tabs: { title: Expression; id: string }[] }
  | Action;

export interface Component {
  id: string;
  type: ComponentName;
  fields: Map<string, Expression | Structure>;
  checks: { condition: Expression; message?: string }[];
  required: boolean;
  weight?: number;
  accessibility: Expression;
}

export interface ComponentReading extends Reading {
  /** Where what is read goes, by id. */
  found: Map<string, Component>;
  /** The ids that some component has as a child. */
  placed: Set<string>;
}

const ACCESSIBILITY: Fields = { 'label?': 'string', 'description?': 'string', 'live?': 'string', 'hidden?': 'boolean' };

/** In a nested template, a component's id is its place, so that a problem says where it is. */
export function readComponent(raw: unknown, id: string, reading: ComponentReading): void {
  const written = isRecord(raw) ? raw : { component: 'Text', text: Array.isArray(raw) ? raw : String(raw) };
  // v1.0 puts an `@` before the fields that all components share.
  const unmarked = Object.fromEntries(Object.entries(written).map(([key, value]) => [key.replace(/^@/, ''), value]));
  const { id: _, component: type, catalogId, metadata, weight, accessibility, checks, required, ...rest } = unmarked;
  const fields = own<Fields>(components, type);
  if (!fields) {
    report(reading, id, `"component" is ${quote(type)}. Use one of ${Object.keys(components).join(', ')}.`);
    return;
  }

  const where = `${id} (${type})`;
  if (weight !== undefined && typeof weight !== 'number') report(reading, where, '"weight" must be a number.');
  if ((checks && type !== 'Button' && !isInput(type as string)) || (required && !isInput(type as string))) {
    report(reading, where, 'only a field can be "required", and only a field or a Button has "checks".');
  }
  const readField = (value: unknown, kind: Kind, at: string): Expression | Structure =>
    readStructure(value, kind, id + at.slice(where.length), reading) ?? readValue(value, kind, at, reading);
  reading.found.set(id, {
    id,
    type: type as ComponentName,
    fields: new Map(readFields(rest, fields, where, reading, readField)),
    checks: checks === undefined ? [] : readChecks(checks, `${where}.checks`, reading),
    required: required === true,
    weight: weight as number | undefined,
    accessibility: isRecord(accessibility)
      ? { is: 'record', fields: readFields(accessibility, ACCESSIBILITY, `${where}.accessibility`, reading, readValue) }
      : NOTHING,
  });
}

function readStructure(
  raw: unknown,
  kind: Kind,
  where: string,
  reading: ComponentReading,
): Structure | Expression | undefined {
  switch (kind) {
    case 'child':
      return { is: 'child', id: readChild(raw, where, reading) };
    case 'children':
      if (Array.isArray(raw))
        return { is: 'children', ids: raw.map((child, at) => readChild(child, `${where}.${at}`, reading)) };
      if (isRecord(raw) && typeof raw.path === 'string' && (raw.componentId ?? raw.each)) {
        return {
          is: 'repeat',
          pointer: raw.path,
          id: readChild(raw.componentId ?? raw.each, `${where}.each`, reading),
        };
      }
      return report(
        reading,
        where,
        `expected a list, or {path, ${reading.dialect === 'nested' ? 'each' : 'componentId'}}.`,
      );
    case 'tabs':
      if (!Array.isArray(raw) || raw.length === 0 || !raw.every((tab) => isRecord(tab) && tab.child)) {
        return report(reading, where, 'expected a list of at least one {title, child}.');
      }
      return {
        is: 'tabs',
        tabs: raw.map(({ title, child }, at) => ({
          title: readValue(title, 'string', `${where}.${at}.title`, reading),
          id: readChild(child, `${where}.${at}.child`, reading),
        })),
      };
    case 'action':
      return readAction(typeof raw === 'string' ? { event: { name: raw } } : raw, where, reading);
    default:
      return undefined;
  }
}

function readChild(raw: unknown, where: string, reading: ComponentReading): string {
  const nested = reading.dialect === 'nested';
  if (nested) readComponent(raw, where, reading);
  else if (typeof raw !== 'string') report(reading, where, `expected the id of a component, not ${quote(raw)}.`);
  const id = nested ? where : String(raw);
  reading.placed.add(id);
  return id;
}

function readAction(raw: unknown, where: string, reading: Reading): Action | Expression {
  const { event, functionCall } = isRecord(raw) ? raw : ({} as Record<string, unknown>);
  if (isRecord(functionCall)) {
    const opens = (functionCall.call ?? functionCall['@call']) === 'openUrl';
    return { is: 'function', call: readValue(functionCall, 'value', where, reading), opens };
  }
  if (!isRecord(event) || typeof event.name !== 'string') {
    return report(reading, where, 'expected a name, {event: {name, context}} or {functionCall}.');
  }
  // The context's own keys are names, even `path` and `call`.
  const context = Object.entries(isRecord(event.context) ? event.context : {}).map(
    ([name, value]): [string, Expression] => [name, readValue(value, 'value', `${where}.context.${name}`, reading)],
  );
  return {
    is: 'event',
    name: event.name,
    context: context.length > 0 ? { is: 'record', fields: context } : NOTHING,
    userMessage: readValue(event.userMessage, 'value', `${where}.userMessage`, reading),
  };
}

function readChecks(raw: unknown, where: string, reading: Reading): Component['checks'] {
  if (!Array.isArray(raw) || !raw.every(isRecord)) {
    report(reading, where, 'expected a list of {condition, message}.');
    return [];
  }
  const fields: Fields = { condition: 'boolean', [reading.dialect === '0.9' ? 'message' : 'message?']: 'string' };
  return raw.map((check, at) => ({
    condition: new Map(readFields(check, fields, `${where}.${at}`, reading, readValue)).get('condition') ?? NOTHING,
    message: check.message as string | undefined,
  }));
}
