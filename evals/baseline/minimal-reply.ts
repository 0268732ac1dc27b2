import type { ChatRequest, Reply } from './meter.ts';
import type { Edit } from './scenario.ts';

/**
 * The shortest right reply, in place of a model. It uses no id that the request does not show:
 * it searches for the card, and then reads it, as a model would have to.
 */
function minimalReply({ messages, tools }: ChatRequest, { request, patch, ops, card }: Edit): Reply {
  if (!tools?.length) return { content: JSON.stringify(patch) };
  const call = (name: string, args: object): Reply => ({
    tool_calls: [{ index: 0, id: `call_${messages.length}`, function: { name, arguments: JSON.stringify(args) } }],
  });
  const turn = messages.slice(messages.findLastIndex(({ content }) => content?.includes(request)));
  if (JSON.stringify(turn.map((message) => message.tool_calls)).includes('diff_update')) return { content: 'Done.' };

  const words = new Set(messages.flatMap(({ content }) => content?.match(/[\w-]+/g) ?? []));
  const ids = ops.flatMap(Object.entries).filter(([key]) => ['id', 'parent', 'before'].includes(key));
  if (ids.every(([, id]) => words.has(id))) return call('diff_update_page_dsl', { ops });
  return call(
    'get_canvas_materials_page_schema',
    words.has(card.id) ? { nodeId: card.id } : { find: card.props?.title },
  );
}

/** As an endpoint streams it. */
export async function streamMinimalReply(request: ChatRequest, edit: Edit): Promise<Response> {
  const delta = minimalReply(request, edit);
  const chunk = { choices: [{ index: 0, delta, finish_reason: delta.tool_calls ? 'tool_calls' : 'stop' }] };
  const headers = { 'content-type': 'text/event-stream' };
  return new Response(`data: ${JSON.stringify(chunk)}\n\ndata: [DONE]\n\n`, { headers });
}
