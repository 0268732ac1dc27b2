import { isRecord, tryParse } from '../../json/values.ts';
import type { AgentMessage, ToolCall } from '../../messages/message.ts';
import type { Model, ModelReply, ModelRequest, ReplyListener } from '../../model/model.ts';
import type { Tool } from '../tool.ts';

export const CALL_TOOL = 'call_tool';

/** What the model is offered. `callThrough` turns its calls into calls of their targets, so it never runs one. */
export const callTool: Tool = {
  name: CALL_TOOL,
  description: 'Call a tool that search_tools found.',
  inputSchema: {
    type: 'object',
    properties: { name: { type: 'string' }, arguments: { type: 'object' } },
    required: ['name', 'arguments'],
  },
  annotations: { readOnlyHint: true },
  callback(): never {
    throw new Error('give the name of a tool that a result told you of.');
  },
};

/**
 * A model that appears to call unlisted tools directly. Only its provider sees `call_tool`: the loop, the
 * history and the user see the target, so validation, approval, failures and cards need know nothing of search.
 */
export function callThrough(model: Model): Model {
  return {
    async reply(request: ModelRequest, listener: ReplyListener): Promise<ModelReply> {
      const listed = new Set(request.tools.map((tool) => tool.function.name));
      if (!listed.has(CALL_TOOL)) return model.reply(request, listener);

      // A target is not known until its arguments are in. Calls after it wait too, to keep their order.
      let holding = false;
      let announced = 0;
      const reply = await model.reply(
        { ...request, messages: request.messages.map((message) => wrap(message, listed)) },
        {
          onText: (text) => listener.onText(text),
          onReasoning: (text) => listener.onReasoning(text),
          onToolCallStart(call: ToolCall): void {
            holding ||= call.name === CALL_TOOL;
            if (holding) return;
            announced++;
            listener.onToolCallStart(call);
          },
          onToolCallDelta: (fragment, call) => holding || listener.onToolCallDelta(fragment, call),
        },
      );
      const toolCalls = reply.message.toolCalls?.map(unwrap);
      for (const call of toolCalls?.slice(announced) ?? []) {
        listener.onToolCallStart(call);
        listener.onToolCallDelta(call.arguments, call);
      }
      return toolCalls ? { ...reply, message: { ...reply.message, toolCalls } } : reply;
    },
  };
}

function wrap(message: AgentMessage, listed: ReadonlySet<string>): AgentMessage {
  if (message.role === 'tool') return listed.has(message.name) ? message : { ...message, name: CALL_TOOL };
  if (message.role !== 'assistant' || !message.toolCalls) return message;
  const toolCalls = message.toolCalls.map((call) =>
    listed.has(call.name)
      ? call
      : { ...call, name: CALL_TOOL, arguments: `{"name":${JSON.stringify(call.name)},"arguments":${call.arguments}}` },
  );
  return { ...message, toolCalls };
}

function unwrap(call: ToolCall): ToolCall {
  const args = tryParse(call.arguments);
  if (!isRecord(args)) return call;
  if (call.name === CALL_TOOL && typeof args.name === 'string') {
    const { name, arguments: nested, ...beside } = args;
    // Models also send the arguments as JSON text, or beside the name.
    return { ...call, name, arguments: typeof nested === 'string' ? nested : JSON.stringify(nested ?? beside) };
  }
  const isWrapped = (step: unknown): step is Record<string, unknown> => isRecord(step) && step.tool === CALL_TOOL;
  if (call.name !== 'submit_plan' || !Array.isArray(args.steps) || !args.steps.some(isWrapped)) return call;
  const steps = args.steps.map((step: unknown) => {
    if (!isWrapped(step)) return step;
    const target = isRecord(step.args) ? step.args : {};
    return { ...step, tool: target.name, args: target.arguments };
  });
  return { ...call, arguments: JSON.stringify({ ...args, steps }) };
}
