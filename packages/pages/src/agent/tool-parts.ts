import type { ToolContext } from '@mortise/agent';
import { type Arguments, optionalText } from '@mortise/agent/documents';

export { type Arguments, advertise, answer, failure, optionalText } from '@mortise/agent/documents';

export const READ_TOOL = 'get_canvas_materials_page_schema';
export const EDIT_TOOL = 'diff_update_page_dsl';

export function pageIdOf(args: Arguments, { context }: Pick<ToolContext, 'context'>): string {
  const given = optionalText(args.pageId);
  // `page` is the id of a page's own node, which is the only id of it that a model has seen.
  const pageId = (given === 'page' ? undefined : given) ?? optionalText(context.pageId) ?? given;
  if (pageId === undefined) throw new Error('No page is open. Pass pageId.');
  return pageId;
}
