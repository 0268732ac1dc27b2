import type { Read } from '../messages/message.ts';
import type { JsonSchema } from '../model/model.ts';
import type { InputSchema, ToolOutput, ToolReport } from '../tools/tool.ts';
import { walkJson } from './json.ts';

/** Text for a model, with the keys of the fields whose values it shows. */
export interface Shown {
  text: string;
  shown: string[];
}

export type Arguments = Record<string, unknown>;

/**
 * Shows the model `schema`, but checks only that the `required` arguments hold something, and then `check`.
 * The tools take more than a portable schema can say, and explain a mistake better than a generic validator
 * does. A plan's step runs unasked if its arguments pass, so a placeholder must not.
 */
export function advertise(
  schema: JsonSchema & { required?: string[] },
  check: (args: Arguments) => string[] = () => [],
): InputSchema {
  const validate = (value: unknown): { value: unknown } | { issues: { message: string }[] } => {
    const args = value as Arguments;
    const empty = schema.required?.filter((name) => isEmpty(args[name])) ?? [];
    const faults = empty.length > 0 ? empty.map((name) => `"${name}" is required, and cannot be empty.`) : check(args);
    return faults.length > 0 ? { issues: faults.map((message) => ({ message })) } : { value };
  };
  const jsonSchema = { input: (): JsonSchema => schema, output: (): JsonSchema => schema };
  const standard = { version: 1 as const, vendor: 'mortise', validate, jsonSchema };
  return { '~standard': standard };
}

function isEmpty(argument: unknown): boolean {
  for (const { value } of walkJson(argument)) if (value && typeof value !== 'object') return false;
  return true;
}

/** An optional argument. Some models leave one out by sending `null` or an empty string. */
export function optionalText(value: unknown): string | undefined {
  return typeof value === 'number' || (typeof value === 'string' && value.trim()) ? String(value) : undefined;
}

/** A tool's answer, with the record of what it shows. Unless it reports `changes`, if only none, it is listed as run. */
export function answer(
  { text, shown }: Shown,
  read: Omit<Read, 'shown'>,
  { isError, ...report }: Omit<ToolReport, 'reads'> & { isError?: boolean } = {},
): ToolOutput {
  return {
    content: [{ type: 'text', text }],
    isError,
    _meta: { mortise: { changes: [], ...report, reads: [{ ...read, shown }] } },
  };
}

export function failure(text: string): ToolOutput {
  return { content: [{ type: 'text', text }], isError: true, _meta: { mortise: { changes: [] } } };
}
