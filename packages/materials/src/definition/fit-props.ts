import type { PropType } from '@mortise/pages';
import { isValidElement, type ReactNode } from 'react';
import type { PropDefinitions, ValuesOf } from './define-material.ts';

/** Gives each defined prop a value of its type, or its default. Throws when a value cannot be made to fit. */
export function fitProps<Definitions extends PropDefinitions>(
  definitions: Definitions,
  values: Record<string, unknown>,
): ValuesOf<Definitions> {
  const fitted: Record<string, unknown> = {};
  for (const [name, prop] of Object.entries(definitions)) {
    fitted[name] = fit(name, prop.type, values[name]) ?? prop.default;
  }
  return fitted as ValuesOf<Definitions>;
}

function fit(name: string, type: PropType, value: unknown): unknown {
  if (value === undefined || value === null) return undefined;
  if (type === 'any') return value;
  if (type === 'boolean') return Boolean(value);
  if (type === 'string') return fitText(name, value);
  if (type === 'number') return Number.isFinite(Number(value)) ? Number(value) : refuse(name, 'a number', value);
  if (type === 'function') return typeof value === 'function' ? value : refuse(name, 'a function', value);
  // A choice that matches nothing takes the default, since it may be only half streamed.
  if ('oneOf' in type) return type.oneOf.find((choice) => String(choice) === String(value));
  if ('fields' in type) {
    return typeof value === 'object' ? fitProps(type.fields, { ...value }) : refuse(name, 'an object', value);
  }
  if (!Array.isArray(value)) return refuse(name, 'a list', value);
  return value.map((item) => fit(`An item of ${name}`, type.listOf, item)).filter((item) => item !== undefined);
}

export function fitText(name: string, value: unknown): ReactNode {
  // `badge={popular && 'Popular'}` gives false, and a slot gives an element, which can stand wherever text does.
  if (value === undefined || value === null || typeof value === 'boolean') return undefined;
  if (isValidElement(value)) return value;
  return typeof value === 'object' || typeof value === 'function' ? refuse(name, 'text', value) : String(value);
}

function refuse(name: string, expected: string, value: unknown): never {
  throw new TypeError(`${name} must be ${expected}, but got ${Array.isArray(value) ? 'a list' : typeof value}.`);
}
