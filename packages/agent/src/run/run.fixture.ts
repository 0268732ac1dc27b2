import { expect } from 'vitest';
import { AgentRuntime, emptyChat, reduceChat } from '../index.ts';
import { ScriptedModel } from '../testing/index.ts';

export const call = (name, args = {}) => ({ calls: [{ name, arguments: args }] });

const inputSchema = { type: 'object', properties: { value: { type: 'string' } }, required: ['value'] };

/** A tool that logs its calls, and fails when its value is "bad". */
export function loggingTool(name, log, extra = {}) {
  return {
    name,
    description: name,
    inputSchema,
    callback({ value }) {
      log.push(`${name}:${value}`);
      if (value === 'bad') throw new Error('it was bad');
      return `${name} gave ${value}`;
    },
    ...extra,
  };
}

/** A runtime on a scripted model, with the tools `read`, `write` and `erase`. */
export function setUp(script, config = {}) {
  const log = [];
  const events = [];
  const model = new ScriptedModel(script);
  const tools = [
    loggingTool('read', log, { annotations: { readOnlyHint: true } }),
    loggingTool('write', log),
    loggingTool('erase', log, { annotations: { destructiveHint: true } }),
    ...(config.tools ?? []),
  ];
  const runtime = new AgentRuntime({ model, builtinTools: false, ...config, tools });
  const onEvent = (event) => events.push(event);
  return {
    runtime,
    model,
    log,
    events,
    onEvent,
    run: (callbacks = {}, history = []) => runtime.run('Go', history, { onEvent, ...callbacks }),
    turn: () => events.reduce(reduceChat, emptyChat).turns.at(-1),
    /** All the text of a request's messages. */
    shown: (index) =>
      model.requests
        .at(index)
        .messages.map((message) => message.content)
        .join('\n'),
  };
}

/** What strict providers demand: each call is answered directly and once, with arguments that are an object. */
export function expectValidHistory(messages) {
  let due = [];
  for (const message of messages) {
    if (message.role === 'tool') {
      expect(message.toolCallId).toBe(due.shift());
      continue;
    }
    expect(due).toEqual([]);
    due = (message.toolCalls ?? []).map(({ id }) => id);
    for (const made of message.toolCalls ?? []) expect(JSON.parse(made.arguments)).toBeTypeOf('object');
    if (message.role === 'assistant' && due.length === 0) expect(message.content.trim()).not.toBe('');
  }
  expect(due).toEqual([]);
  expect(messages[0].role).toBe('user');
}
