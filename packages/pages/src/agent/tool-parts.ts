import type { InputSchema, JsonSchema, Read, ToolContext, ToolOutput, ToolReport } from '@mortise/agent';
import { walkJson } from '../document/json.ts';
import type { Excerpt } from '../outline/excerpt.ts';

export const READ_TOOL = 'get_canvas_materials_page_schema';
export const EDIT_TOOL = 'diff_update_page_dsl';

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

export function pageIdOf(args: Arguments, { context }: ToolContext): string {
  const given = optionalText(args.pageId);
  // `page` is the id of a page's own node, which is the only id of it that a model has seen.
  const pageId = (given === 'page' ? undefined : given) ?? optionalText(context.pageId) ?? given;
  if (pageId === undefined) throw new Error('No page is open. Pass pageId.');
  return pageId;
}

/** A tool's answer, with the record of what it shows. Unless it reports `changes`, if only none, it is listed as run. */
export function answer(
  { text, shown }: Excerpt,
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
