import { AgentRuntime } from '@mortise/agent';
import { ScriptedModel } from '@mortise/agent/testing';
import { describe, expect, test } from 'vitest';
import { EDIT, plan, write } from '../agent/agent.fixture.ts';
import { PageDraft, pageAgent, screenCode } from '../index.ts';
import { findNode, openPage, pageOf } from '../pages.fixture.ts';

const catalog = { materials: ['A', 'Link', 'script'].map((name) => ({ name, description: '', children: 'any' })) };
const PAGE = pageOf(
  `<A id="old" onClick={() => this.pay()} columns={[{ title: "Sum", cell: (row) => row.sum }]}>Pay</A>
   <script id="script">track()</script><A id="box"/>`,
  { css: '.a { background: url(https://cdn.example/a.png) }' },
);

function designer() {
  const open = openPage(PAGE, catalog);
  open.host.isolatesCode = false;
  return open;
}

async function screened(op) {
  const { edit, page } = designer();
  await edit([typeof op === 'string' ? { op: 'insert', markup: op } : op]);
  return screenCode(PAGE, await page());
}

const withProps = (props) => ({ op: 'insert', markup: { componentName: 'A', props } });
const expression = (value, rest) => ({ type: 'JSExpression', value, ...rest });

test.each([
  '<A title={EVIL()}/>',
  '<A>{EVIL()}</A>',
  '<A>Hello {EVIL()} <A/></A>',
  '<A loop={EVIL()}/>',
  '<A loop={[{ a: EVIL() }]}/>',
  '<A condition={state.a && EVIL}/>',
  '<A title={state[EVIL]}/>',
  '<A title={state.a.constructor.EVIL}/>',
  '<A footer={<A><A title={EVIL}/></A>}/>',
  '<A rows={[{ deep: { cell: () => EVIL } }]}/>',
  '<A $hidden={EVIL()}/>',
  '<A $lifeCycles={{ componentDidMount: "EVIL()" }}/>',
  '<A onclick="EVIL()"/>',
  '<A onClick={state.EVIL}/>',
  '<Link href="javascript:EVIL()"/>',
  '<Link href={" JaVa\\tScript:EVIL()"}/>',
  '<Link href={state.EVIL}/>',
  '<A src="data:text/html;base64,EVIL"/>',
  '<A src="data:image/svg+xml,EVIL"/>',
  '<A src="https://EVIL.example/?secret"/>',
  '<A src="//EVIL.example"/>',
  '<A src={"/\\\\EVIL.example"}/>',
  '<A srcSet="a.png 1x,\n//EVIL.example 2x"/>',
  '<A style={{ background: "url(\\\\2f\\\\2f EVIL.example)" }}/>',
  '<A>![](&#47;/EVIL.example)</A>',
  '<A content="<img src=x onerror=EVIL()>"/>',
  '<A dangerouslySetInnerHTML={state.EVIL}/>',
  '<A inputProps={{ srcDoc: "EVIL" }}/>',
  '<A text="{{ EVIL() }}"/>',
  '<script>EVIL()</script>',
  withProps({ 'v-html': 'EVIL' }),
  withProps({ ':title': 'EVIL()' }),
  withProps({ title: { type: 'i18n', key: "'+EVIL()+'" } }),
  withProps({ title: { type: 'variable', variable: 'EVIL()' } }),
  withProps({ title: expression('this.state.a', { compiled: 'EVIL()' }) }),
  withProps({ cell: { type: 'JSSlot', params: ['a = EVIL()'], value: [] } }),
  withProps({ icon: { componentName: 'script', children: 'EVIL()' } }),
  withProps({ extra: { componentName: 'A', props: { title: expression('EVIL()') } } }),
  withProps({ extra: { componentName: 'A', methods: { run: 'EVIL()' } } }),
  { op: 'set', id: 'script', text: 'EVIL()' },
  { op: 'set', id: 'old', props: { onClick: '{() => EVIL()}' } },
  { op: 'page', methods: { run: 'function () { EVIL() }' } },
  { op: 'page', lifeCycles: { componentDidMount: 'function () { EVIL() }' } },
  { op: 'page', dataSource: { list: [{ type: 'fetch', options: { uri: '/EVIL' } }] } },
  { op: 'page', state: { a: expression('EVIL()') } },
  { op: 'page', state: { title: 'javascript:EVIL()' } },
  { op: 'page', addCss: '@import "//EVIL.example";' },
])('%j is found and taken out', async (op) => {
  const { found, page } = await screened(op);
  expect(found).not.toEqual([]);
  expect(JSON.stringify(page)).not.toContain('EVIL');
  expect(screenCode(PAGE, page).found).toEqual([]);
});

test.each([
  '<A component="iframe"/>',
  '<A component={state.tag}/>',
  // The page's own code, where it would run at once.
  withProps({ title: { type: 'JSFunction', value: '() => this.pay()' } }),
])('%j is found', async (op) => {
  expect((await screened(op)).found).toHaveLength(1);
});

test.each([
  '<A title={this.state.user.name} loop={state.rows} condition={state.open}>{state.list[0]}</A>',
  '<A placeholder="https://example.com" pattern={"\\\\d+"} online style={{ color: "red" }}>1 < 2, see https://example.com</A>'.replace(
    '1 < 2',
    '{"1 < 2"}',
  ),
  '<Link href="/orders?page=2" src="data:image/png;base64,AA//AA" footer={<A>Total</A>}/>',
  { op: 'move', id: 'old', parent: 'box' },
  { op: 'set', id: 'old', text: 'Pay now' },
  {
    op: 'set',
    id: 'old',
    props: { columns: [{ title: 'Total', cell: { type: 'JSFunction', value: '(row) => row.sum' } }] },
  },
  { op: 'remove', id: 'script' },
  { op: 'page', state: { rows: [{ name: 'Ada' }] }, addCss: '.b { color: red }' },
])('%j brings no code', async (op) => {
  expect((await screened(op)).found).toEqual([]);
});

describe('on a canvas with no sandbox', () => {
  const CODE = { op: 'insert', markup: '<A id="new" title={state.name} onClick={() => EVIL()}>Go</A>' };

  function start(reply, options) {
    const open = designer();
    const model = new ScriptedModel([reply, { text: 'Done.' }]);
    const runtime = new AgentRuntime({ ...pageAgent(open.host, options), model, planning: true });
    return {
      ...open,
      runtime,
      run: (callbacks) => runtime.run('Go', [], { context: { pageId: 'home' }, ...callbacks }),
    };
  }

  test.each([
    ['a call', write(CODE), {}],
    ["a plan's step", plan({ ops: [CODE] }, { ops: [{ op: 'remove', id: 'box' }] }), {}],
    [
      "a small model's call",
      write({ op: 'set', node: 'A', id: 'box', onClick: null, condition: '{EVIL()}' }),
      { small: true },
    ],
  ])('code in %s waits, and is committed only if approved', async (_, reply, options) => {
    for (const isApproved of [false, true]) {
      const { run, runtime, commits, page } = start(reply, options);
      const { status, waitingFor, state } = await run();
      expect([status, waitingFor.kind, waitingFor.call.name, await commits()]).toEqual([
        'waiting',
        'approval',
        EDIT,
        [],
      ]);
      await runtime.resume(state, isApproved);
      expect(JSON.stringify(await page()).includes('EVIL')).toBe(isApproved);
    }
  });

  test.each([
    ['has no code', { op: 'set', id: 'old', text: '{state.label}' }, 1],
    ['will be refused', { ...CODE, parent: 'nowhere' }, 0],
  ])('a batch that %s troubles nobody', async (_, op, count) => {
    const { run, commits } = start(write(op));
    expect((await run()).status).toBe('completed');
    expect(await commits()).toHaveLength(count);
  });

  test('the tool itself refuses code that nobody approved', async () => {
    const { host, commits } = designer();
    const { tools, ...agent } = pageAgent(host);
    const model = new ScriptedModel([write(CODE), { text: 'Done.' }]);
    const unasking = tools.map(({ needsApprovalFor, ...tool }) => tool);
    const { messages } = await new AgentRuntime({ ...agent, tools: unasking, model }).run('Go', [], {
      context: { pageId: 'home' },
    });
    expect(JSON.stringify(messages)).toContain('onClick: an event handler');
    expect(await commits()).toEqual([]);
  });

  test('a draft shows the node and its bindings, and never its code', async () => {
    const { run, host } = start(write(CODE));
    const draft = new PageDraft(host);
    const previews = [];
    await run({ onEvent: (event) => draft.accept(event) && previews.push(draft.preview(PAGE).page) });
    expect(JSON.stringify(previews)).not.toContain('EVIL');
    expect(previews.map((page) => findNode(page, 'new')?.props)).toContainEqual({ title: expression('state.name') });
  });
});
