import { AgentRuntime } from '@mortise/agent';
import { MemoryStore } from '@mortise/agent/documents';
import { ScriptedModel } from '@mortise/agent/testing';
import { catalog } from '@mortise/materials/catalog';
import { pageAgent, readMarkup } from '@mortise/pages';
import { expect, test } from 'vitest';

const agentFor = (pages) =>
  pageAgent(Object.assign(new MemoryStore(pages), { catalog, isolatesCode: true }), { small: true });

function takeTurn(markup, request, replies) {
  const agent = agentFor({ open: readMarkup(markup).nodes[0] });
  const runtime = new AgentRuntime({ ...agent, model: new ScriptedModel(replies), planning: { submitPlan: false } });
  return runtime.run(request, [], { context: { pageId: 'open' } });
}

const { examples } = agentFor({});
const starts = examples.flatMap((message, index) => (message.role === 'user' && !message.note ? [index] : []));
const turns = starts.map((start, index) => examples.slice(start, starts[index + 1]));

// A small model copies what it sees, so an example must look exactly like a real turn.
test.each(turns.map((turn) => [turn[0].content, turn]))('the example "%s" is a real turn', async (request, turn) => {
  const [markup] = /<Page.*<\/Page>/s.exec(turn[1].content);
  const replies = turn
    .filter(({ role }) => role === 'assistant')
    .map(({ content, toolCalls }) => ({ text: content, calls: toolCalls }));
  const { messages } = await takeTurn(markup, request, replies);
  const shown = ({ role, note, content }) => ({ role, note, content });
  expect(messages.map(shown)).toEqual(turn.map(shown));
});

test.each([
  ['Field Phone', 'b', 'Applied'],
  ['field "phone"', 'b', 'Applied'],
  ['Field 姓名', 'a', 'Applied'],
  ['Field Phone', 'a', '<Field id="b" label="Phone"/>'],
  ['Field Phone', 'form', '<Field id="b" label="Phone"/>'],
  ['Subtitle', 'a', 'Nothing holds "Subtitle"'],
])('a set on %s with the id %s is answered with %s', async (node, id, answer) => {
  const markup =
    '<Page id="page"><Form id="form"><Field id="a" label="姓名"/><Field id="b" label="Phone"/></Form></Page>';
  const ops = [{ op: 'set', node, id, label: 'Mobile' }];
  const replies = [{ calls: [{ name: 'diff_update_page_dsl', arguments: { ops } }] }, { text: 'Done.' }];
  const { messages, changes } = await takeTurn(markup, 'Rename it', replies);
  expect(messages.find(({ role }) => role === 'tool').content).toContain(answer);
  expect(changes).toHaveLength(answer === 'Applied' ? 1 : 0);
});
