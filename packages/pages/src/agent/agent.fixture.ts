import { AgentRuntime } from '@mortise/agent';
import { ScriptedModel } from '@mortise/agent/testing';
import { pageAgent } from '../index.ts';
import { openPage, pageOf, SHOP } from '../pages.fixture.ts';

export const EDIT = 'diff_update_page_dsl';
export const READ = 'get_canvas_materials_page_schema';

export const write = (...ops) => ({ calls: [{ name: EDIT, arguments: { ops } }] });
export const read = (args = {}) => ({ calls: [{ name: READ, arguments: args }] });
export const plan = (...all) => {
  const steps = all.map((args, index) => ({ step_id: index + 1, name: `Step ${index + 1}`, tool: EDIT, args }));
  return { calls: [{ name: 'submit_plan', arguments: { steps } }] };
};

/** A reply that arrives only after something else has happened, as when a person edits while the model writes. */
export const after = (action, reply) => async () => {
  await action();
  return reply;
};

/** Too large to be shown whole, so a turn opens with its outline. */
export function largePage(fields) {
  const filler = Array.from({ length: 30 }, (_, n) => `<Card id="f${n}" className="filler" title="Filler ${n}"/>`);
  return pageOf(`${SHOP}<Section id="rest">${filler.join('')}</Section>`, fields);
}

/** A conversation about one page. Each `turn` plays the given replies and then an answer. */
export function converse(page, { small, catalog, ...config } = {}) {
  const open = openPage(page, catalog);
  const history = [];
  async function turn(replies, { selection, onEvent } = {}) {
    const model = new ScriptedModel([...replies, { text: 'Done.' }]);
    const agent = pageAgent(open.host, { small });
    const runtime = new AgentRuntime({ ...agent, model, planning: true, builtinTools: false, ...config });
    const events = [];
    const result = await runtime.run('Go', history, {
      context: { pageId: 'home', selection },
      onEvent(event) {
        events.push(event);
        onEvent?.(event);
      },
    });
    history.push(...result.messages);
    const results = events.flatMap((event) => (event.type === 'tool_call_end' ? event.result : []));
    const resultsOf = (tool) => results.filter(({ name }) => name === tool);
    return {
      ...result,
      runId: events[0].runId,
      writes: resultsOf(EDIT),
      reads: resultsOf(READ).map(({ text }) => text),
    };
  }
  return { ...open, turn };
}
