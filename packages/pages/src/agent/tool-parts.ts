import type { InputSchema, JsonSchema, Read, ToolContext, ToolOutput, ToolReport } from '@mortise/agent';
import type { Excerpt } from '../outline/excerpt.ts';

export const READ_TOOL = 'get_canvas_materials_page_schema';
export const EDIT_TOOL = 'diff_update_page_dsl';

export type Arguments = Record<string, unknown>;

/**
 * Shows the model `schema`, but checks only that the `required` arguments are there. The tools take
 * more than a portable schema can say, and explain a mistake better than a generic validator does.
 */
export function advertise(schema: JsonSchema & { required?: string[] }): InputSchema {
  const validate = (value: unknown): { value: unknown } | { issues: { message: string }[] } => {
    const missing = schema.required?.filter((name) => (value as Arguments | undefined)?.[name] === undefined) ?? [];
    return missing.length > 0 ? { issues: missing.map((name) => ({ message: `"${name}" is required.` })) } : { value };
  };
  const jsonSchema = { input: (): JsonSchema => schema, output: (): JsonSchema => schema };
  const standard = { version: 1 as const, vendor: 'mortise', validate, jsonSchema };
  return { '~standard': standard };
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

/** A tool's answer, with the record of what it shows. */
export function answer(
  { text, shown }: Excerpt,
  read: Omit<Read, 'shown'>,
  { isError, ...report }: Omit<ToolReport, 'reads'> & { isError?: boolean } = {},
): ToolOutput {
  return { content: [{ type: 'text', text }], isError, _meta: { mortise: { ...report, reads: [{ ...read, shown }] } } };
}

export function failure(text: string): ToolOutput {
  return { content: [{ type: 'text', text }], isError: true };
}
