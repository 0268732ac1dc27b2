import { AgentRuntime } from '@mortise/agent';
import { ScriptedModel } from '@mortise/agent/testing';
import { catalog } from '@mortise/materials/catalog';
import { describe, expect, test } from 'vitest';
import { after, plan, write } from '../agent/agent.fixture.ts';
import { CHECK_TOOL, checkTool, editPage, linksOf, pageAgent } from '../index.ts';
import { openPage, pageOf } from '../pages.fixture.ts';
import { documentFindings } from './document-findings.ts';

const problems = (markup, fields) =>
  documentFindings(pageOf(markup, fields), catalog, ['Orders'], ['Expenses']).map(({ problem }) => problem);
const code = (value) => ({ type: 'JSFunction', value });

describe('faults in the document', () => {
  test.each([
    ['<Text>{state.cuont}</Text>', 'state.cuont is never set.'],
    ['<Field label="Name" bind="state.form.name"/>', 'state.form is never set.'],
    ['<Text>{count}</Text>', 'count is not defined.'],
    ['<Text>{item.name}</Text>', 'item is not defined.'],
    ['<Button onClick={save}>Save</Button>', 'save is not defined.'],
    ['<Button onClick={() => alert(1)}>Hi</Button>', 'alert does not work in a page.'],
    ['<Text>{this.data.orders.total}</Text>', 'data.orders is not a data source.'],
    ['<Button>Buy</Button>', 'It does nothing.'],
    ['<Button href="#">Buy</Button>', 'It does nothing.'],
    ['<Button onClick={() => {}}>Buy</Button>', 'It does nothing.'],
    ['<Navbar brand="A" links={[{label:"Plans",href:"#plans"}]}/>', '#plans leads nowhere.'],
    ['<Button href="page:Order">Go</Button>', 'There is no page "Order".'],
    ['<Button onClick={() => navigate("Cart")}>Go</Button>', 'There is no page "Cart".'],
    ['<Form workflow="Expense"/>', 'There is no workflow "Expense".'],
    ['<Button onClick={() => workflows.run(`Pay`)}>Go</Button>', 'There is no workflow "Pay".'],
    ['<Button onClick={() => workflows.run(state.count)}>Go</Button>', "A workflow's name is computed."],
    ['<Form workflow={state.count}/>', "A workflow's name is computed."],
    ['<Field label=" "/>', 'It has no label.'],
    ['<Text bind="state.count">Hi</Text>', 'It has no value to bind.'],
  ])('%s', (markup, problem) => {
    expect(problems(markup, { state: { count: 0 } })).toEqual([problem]);
  });

  test('finds nothing in sound code', () => {
    const markup = `<Section anchor="top-orders" loop={data.orders.rows} loopArgs={["order"]}>
        <Text>{order.total + index + Math.max(state.later, state.query.length)}</Text>
        <Button onClick={save}>Save</Button>
      </Section>
      <Form workflow="Expenses"><Field label="Find" bind="state.query"/><Button>Send</Button></Form>
      <Button href="#top-orders">Up</Button><Button href="page:Orders">All</Button>`;
    const save = code(
      'function again(...[{ data = 1 }]) { try { setState({ later: data.x }) } catch (e) { again(e) } }',
    );
    const fields = { methods: { save }, dataSource: { orders: { table: 'orders' } } };
    expect(problems(markup, fields)).toEqual([]);
    expect(linksOf(pageOf(markup, fields))).toEqual({ pages: ['Orders'], addresses: [] });
  });
});

describe('the check in a turn', () => {
  async function turn(script, { markup = '<Text id="intro">Hi</Text>', inspect } = {}) {
    const { host } = openPage(pageOf(markup), catalog);
    const model = new ScriptedModel(script(host));
    const agent = pageAgent(host);
    const tools = [...agent.tools, checkTool(host, { pageId: 'home', turn: 'run', revision: 0 }, { inspect })];
    const runtime = new AgentRuntime({ ...agent, tools, model, planning: { submitPlan: true, checkWith: CHECK_TOOL } });
    const checks = [];
    const onEvent = ({ result }) => result?.name === CHECK_TOOL && checks.push(result.text);
    const result = await runtime.run('Go', [], { runId: 'run', context: { pageId: 'home' }, onEvent });
    return { ...result, checks, requests: model.requests };
  }
  const insert = (markup) => ({ op: 'insert', markup });
  const answer = { text: 'Done.' };

  test('costs no model call, waits for the end of a plan, and is not offered as a tool', async () => {
    const steps = plan({ ops: [insert('<Text>{state.n}</Text>')] }, { ops: [{ op: 'page', state: { n: 1 } }] });
    const { checks, modelCalls, requests } = await turn(() => [steps, answer]);
    expect(checks).toEqual(['No faults found.\nThe layout was not checked: no canvas is attached.']);
    expect(modelCalls).toBe(2);
    expect(JSON.stringify(requests[0].tools)).not.toContain(CHECK_TOOL);
    expect((await turn(() => [answer])).checks).toEqual([]);
  });

  test('shows the model a fault by id before it answers, and checks the repair', async () => {
    const { checks, requests } = await turn(() => [
      write(insert('<Button id="buy">Buy</Button>')),
      write({ op: 'set', id: 'buy', props: { href: '#intro' } }),
      answer,
    ]);
    expect(requests[1].messages.at(-1).content).toContain('- buy Button "Buy": It does nothing.');
    expect(checks[1]).toMatch(/^No faults/);
  });

  test('leaves out faults that were there, and those that a person adds meanwhile', async () => {
    const faint = (nodeId, detail) => ({ nodeId, problem: 'Faint.', detail });
    const inspect = async () => ({ after: [faint('old', '2.1'), faint('new')], before: [faint('old', '2.0')] });
    const byHand = (host) => () =>
      editPage(host, 'home', [insert('<Button>Mine</Button>')], { author: { kind: 'person' } });
    const { checks } = await turn((host) => [after(byHand(host), write(insert('<Text id="new">A</Text>'))), answer], {
      markup: '<Button id="old">Old</Button>',
      inspect,
    });
    expect(checks[0].match(/^- .*/gm)).toEqual(['- new Text "A": Faint.']);
  });

  test('allows two repairs, and then no more edits', async () => {
    const rename = (text) => write({ op: 'set', id: 'buy', text });
    const script = [write(insert('<Button id="buy">Buy</Button>')), rename('A'), rename('B'), rename('C')];
    const { checks, changes, text } = await turn(() => script);
    expect([checks.length, changes.length]).toEqual([3, 3]);
    expect(text).toContain('It does nothing.');
  });
});
