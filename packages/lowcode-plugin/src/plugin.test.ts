import { once } from 'node:events';
import http from 'node:http';
import path from 'node:path';
import { pageHostContract } from '@mortise/pages/contract';
import { rolldown } from 'rolldown';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { launchBrowser } from '../../../test/browser.ts';
import { serveEndpoint, sse, streamReply } from '../../../test/mock-endpoint.ts';
import { describeWith } from '../../../test/needs.ts';
import recording from '../../../test/relayed/designer-form.json' with { type: 'json' };
import { buildEditAndUndo, openDesigner, startExample } from './designer.fixture.js';

const KEY = 'sk-only-the-proxy-knows';
const EDIT = 'diff_update_page_dsl';
const DONE = { text: 'Done.' };

const edit = (...ops) => ({ calls: [{ name: EDIT, arguments: { ops } }] });
const button = (id, text) => ({ componentName: 'Button', id, props: { children: text } });
const nodesOf = (node) => [node, ...(node.children ?? []).filter((child) => child.componentName).flatMap(nodesOf)];
const ownFields = ({ children = [], ...fields }) =>
  JSON.stringify([fields, children.filter((child) => !child.componentName)]);

/** A reply that inserts markup, and stops after `first` until it is released. */
function haltingInsert(first, rest) {
  let release: () => void;
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  const piece = (text) => sse({ tool_calls: [{ index: 0, id: 'halting', function: { name: EDIT, arguments: text } }] });
  async function reply(response) {
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.write(piece(`{"ops":[{"op":"insert","markup":"${first}`));
    await released;
    response.end(`${piece(`${rest}"}]}`)}${sse({}, 'tool_calls')}data: [DONE]\n\n`);
  }
  return { reply, release };
}

describeWith(['chromium', 'designer'], "the plugin in lowcode-engine's designer", ({ chromium }) => {
  let [replies, authorizations, foreignAnswers, pageErrors] = [[], [], [], []];
  let [endpoint, example, browser, page, designer] = [];

  beforeAll(async () => {
    endpoint = await serveEndpoint(({ request, response, number }) => {
      authorizations.push(request.headers.authorization);
      const reply = replies.shift() ?? { status: 400, body: { error: { message: 'The script has run out.' } } };
      return typeof reply === 'function' ? reply(response) : streamReply(response, reply, number);
    });
    const env = { MORTISE_BASE_URL: endpoint.baseUrl, MORTISE_API_KEY: KEY, MORTISE_MODEL: 'scripted' };
    [example, browser] = await Promise.all([startExample(env), launchBrowser(chromium)]);
    page = await browser.newPage({ viewport: { width: 1440, height: 760 }, locale: 'en-US' });
    page.setDefaultTimeout(20_000);
    page.on('pageerror', (error) => pageErrors.push(error.stack));
    // A request that the example's own policy stops never leaves the browser.
    page.on('requestfailed', (request) => {
      if (!request.url().startsWith(example.url) && request.failure().errorText !== 'csp')
        foreignAnswers.push(request.url());
    });
    page.on(
      'response',
      (response) =>
        /^http/.test(response.url()) && !response.url().startsWith(example.url) && foreignAnswers.push(response.url()),
    );
    designer = await openDesigner(page, example.url);

    const input = path.join(import.meta.dirname, 'in-page.fixture.ts');
    const resolve = { conditionNames: ['mortise-source', 'browser', 'import'] };
    const { output } = await (await rolldown({ input, platform: 'browser', resolve })).generate({ format: 'iife' });
    await page.addScriptTag({ content: output[0].code });
  });
  afterAll(() => Promise.all([browser?.close(), example?.stop(), endpoint?.close()]));
  afterEach(() => {
    expect({ foreignAnswers: foreignAnswers.splice(0), pageErrors: pageErrors.splice(0) }).toEqual({
      foreignAnswers: [],
      pageErrors: [],
    });
  });

  async function open(children, fields) {
    await page.evaluate(([children, fields]) => void fixture.open(children, fields), [children, fields]);
    return designer.saved();
  }
  const setByHand = (id, text) =>
    page.evaluate(
      ([id, text]) => AliLowCodeEngine.project.currentDocument.getNodeById(id).setPropValue('children', text),
      [id, text],
    );
  const shown = (text) => designer.canvas.getByText(text, { exact: true });
  const lastResult = () => endpoint.requests.at(-1).messages.findLast(({ role }) => role === 'tool').content;

  test("builds a form from the host's components, edits the selected node, and undoes with the host's undo", async () => {
    const { turns } = recording;
    replies = turns.flatMap((turn) => turn.replies);
    const pages = {};
    await buildEditAndUndo(
      designer,
      turns.map(({ request }) => request),
      async (step) => {
        await designer.canvas.getByText(step === 'edited' ? /^Full name/ : /^Name/).waitFor();
        pages[step] = await designer.saved();
      },
    );

    expect(replies).toEqual([]);
    const built = nodesOf(pages.built);
    expect(built.map(({ componentName }) => componentName)).toEqual(
      expect.arrayContaining(['Form', 'Form.Item', 'Input']),
    );
    expect(await designer.canvas.locator('.next-form input').count()).toBe(3);
    await designer.canvas.getByRole('button', { name: 'Sign up' }).waitFor();
    // The designer fills in some defaults when a node is selected.
    const before = nodesOf(pages.selected).map(ownFields);
    const changed = nodesOf(pages.edited).filter((node, index) => ownFields(node) !== before[index]);
    expect(changed).toHaveLength(1);
    expect(JSON.stringify(endpoint.requests.at(-1).messages)).toContain(`Selected: ${changed[0].id}`);
    expect(pages.undone).toEqual(pages.selected);
    expect(new Set(authorizations)).toEqual(new Set([`Bearer ${KEY}`]));
  });

  test('a draft is on the canvas but in neither the page nor its history, and a person can edit beside it', async () => {
    const empty = await open([button('mine', 'Mine')]);
    const { reply, release } = haltingInsert('<Box><Button>First</Button>', '<Button>Second</Button></Box>');
    replies = [reply, DONE];
    const turn = await designer.send('Add two buttons');
    await shown('First').waitFor();
    expect(await designer.saved()).toEqual(empty);
    expect(await designer.undo.isDisabled()).toBe(true);

    await shown('First').click();
    await setByHand('mine', 'By hand');
    await shown('By hand').waitFor();
    const byHand = await designer.saved();
    release();
    await designer.ended(turn);
    await shown('Second').waitFor();
    expect(await shown('First').count()).toBe(1);

    await designer.undo.click();
    await shown('First').waitFor({ state: 'detached' });
    expect(await designer.saved()).toEqual(byHand);
    await designer.undo.click();
    expect(await designer.saved()).toEqual(empty);
    expect(await designer.undo.isDisabled()).toBe(true);
  });

  test('a stopped draft disappears, and leaves the redo as it was', async () => {
    const before = await open([button('mine', 'Mine')]);
    replies = [edit({ op: 'set', id: 'mine', text: 'Ours' }), DONE, haltingInsert('<Button>Draft</Button>', '').reply];
    await designer.ask('Rename it');
    await designer.undo.click();
    const turn = await designer.send('Add a button');
    await shown('Draft').waitFor();
    await designer.button('Stop').click();
    await designer.ended(turn);
    await shown('Draft').waitFor({ state: 'detached' });
    expect(await designer.saved()).toEqual(before);
    await designer.redo.click();
    await shown('Ours').waitFor();
  });

  test('a batch after an undo is one step as well', async () => {
    const before = await open([
      {
        componentName: 'Card',
        id: 'card',
        props: { extra: { type: 'JSSlot', value: [button('mine', 'Mine')] } },
        children: 'Text',
      },
    ]);
    for (const title of ['One', 'Two']) {
      replies = [edit({ op: 'set', id: 'card', props: { title } }), DONE];
      await designer.ask('Name it');
      await shown(title).waitFor();
      await designer.undo.click();
      expect([await designer.saved(), await designer.undo.isDisabled()]).toEqual([before, true]);
    }
  });

  test("a person's edit wins, and so does a lock", async () => {
    await open([button('mine', 'Mine'), { ...button('locked', 'Locked'), isLocked: true }]);
    const overwrite = async (response) => {
      await setByHand('mine', 'By hand');
      await streamReply(response, edit({ op: 'set', id: 'mine', text: 'By the agent' }));
    };
    replies = [overwrite, DONE];
    await designer.ask('Rename it');
    expect(lastResult()).toMatch(/Someone else has changed the page.*By hand/s);
    replies = [edit({ op: 'remove', id: 'locked' }), DONE];
    await designer.ask('Remove the other');
    expect(lastResult()).toMatch(/Refused.*lock/s);
    expect((await designer.saved()).children.map(({ props }) => props.children)).toEqual(['By hand', 'Locked']);
  });

  test('new code runs neither in a draft nor before approval, and a path into the state needs none', async () => {
    const before = await open([], { state: { name: 'From the state' } });
    const hasRun = () => designer.canvas.locator('body').evaluate(() => 'ran' in window);
    const code = "<Button>{(window.ran = 'Computed')}</Button>";
    const { reply, release } = haltingInsert(`${code}<Button>Plain</Button>`, '');
    replies = [reply, DONE];
    const declined = await designer.send('Add buttons');
    await shown('Plain').waitFor();
    release();
    await designer.button('Decline', declined).click();
    await designer.button('Decline', declined).waitFor({ state: 'detached' });
    await designer.ended(declined);
    expect([await designer.saved(), await hasRun()]).toEqual([before, false]);

    replies = [
      edit({ op: 'insert', markup: '<Button>{this.state.name}</Button>' }),
      edit({ op: 'insert', markup: code }),
      DONE,
    ];
    const allowed = await designer.send('Try again');
    await shown('From the state').waitFor();
    await designer.button('Allow', allowed).waitFor();
    expect(await hasRun()).toBe(false);
    await designer.ended(allowed);
    await shown('Computed').waitFor();
    expect(await hasRun()).toBe(true);
  });

  test("new state reaches the source panel's class, unasked and in the same step of undo", async () => {
    const source = (state) => `class Page extends Component {\n  state = { ${state} }\n  view() { return <b/> }\n}`;
    const before = await open([], { state: { count: 1 }, originCode: source('count: 1') });
    replies = [edit({ op: 'page', state: { count: 2 } }), edit({ op: 'page', state: { count: 3 } }), DONE];
    await (await designer.send('Count on')).locator('footer').waitFor({ state: 'attached' });
    expect(await designer.saved()).toMatchObject({ state: { count: 3 }, originCode: source('"count": 3') });
    await designer.undo.click();
    await designer.undo.click();
    expect(await designer.saved()).toEqual(before);
  });

  test("keys in the message box are not the designer's shortcuts", async () => {
    await open([button('mine', 'Mine')]);
    await shown('Mine').click();
    await designer.chip.getByText('Mine').waitFor();
    await designer.input.fill('ab');
    await designer.input.press('Backspace');
    expect(await designer.input.inputValue()).toBe('a');
    expect((await designer.saved()).children).toHaveLength(1);
    await designer.input.blur();
    await page.keyboard.press('Backspace');
    await shown('Mine').waitFor({ state: 'detached' });
  });

  test('components that the designer loads later are offered from the next turn on', async () => {
    await open();
    const late = {
      componentName: 'LateButton',
      npm: { package: '@alifd/next', exportName: 'Button', destructuring: true },
    };
    await page.evaluate((late) => AliLowCodeEngine.material.loadIncrementalAssets({ components: [late] }), late);
    replies = [edit({ op: 'insert', markup: '<LateButton>Late</LateButton>' }), DONE];
    await designer.ask('Use the new button');
    expect(endpoint.requests.at(-1).messages[0].content).toContain('LateButton');
    await shown('Late').waitFor();
  });

  test('a key in the options is refused', async () => {
    const register = `import('/mortise/lowcode-plugin.js').then(({ mortisePlugin }) =>
      AliLowCodeEngine.plugins.register(mortisePlugin({ baseUrl: '/v1', apiKey: 'sk-1' })))`;
    await expect(page.evaluate(register)).rejects.toThrow('Set baseUrl to a proxy');
  });

  test('any batch is one step, however close to other edits, and reads back as it was written', async () => {
    const steps = await page.evaluate(async () => {
      const { document, host, id, edit } = fixture.open();
      const saved = () => JSON.stringify(document.exportSchema('save'));
      const batches = [
        [
          {
            op: 'insert',
            markup:
              "<Box id='a'><Button id='b' children='B'/><Input id='c'/></Box><Card id='d' extra={<Button id='e' children='E'/>}>one {this.state.x} two</Card>",
          },
        ],
        [
          { op: 'move', id: 'b', after: 'c' },
          { op: 'set', id: 'e', text: 'In a slot' },
        ],
        [
          { op: 'move', id: 'd', parent: 'a' },
          { op: 'move', id: 'e', before: 'c' },
        ],
        [
          { op: 'insert', markup: "<Box id='f'/>" },
          { op: 'move', id: 'a', parent: 'f' },
        ],
        [
          { op: 'move', id: 'a', before: 'f' },
          { op: 'move', id: 'f', parent: 'a' },
        ],
        [
          { op: 'replace', id: 'c', markup: '<Switch/>' },
          { op: 'set', id: 'd', text: 'Only text' },
        ],
        [
          {
            op: 'set',
            id: 'b',
            condition: '{this.state.x}',
            loop: [1, 2],
            props: { style: { margin: 1, color: 'red' } },
          },
        ],
        [{ op: 'set', id: 'b', condition: null, loop: null, props: { style: { margin: 2 } } }],
        [{ op: 'page', state: { x: 1 }, methods: { go: 'function go() {}' }, addCss: 'p { color: red }' }],
        [
          { op: 'move', id: 'b', before: 'a' },
          { op: 'remove', id: 'a' },
        ],
      ];
      const [states, surprises] = [[saved()], []];
      for (const [index, ops] of batches.entries()) {
        const { revision, edits } = await edit(...ops);
        const logged = (await host.commitsAfter(id, revision - 1)).flatMap((commit) => commit.edits);
        surprises.push(...logged.slice(edits.length).map(({ operation }) => ({ index, operation })));
        states.push(saved());
        document.root.setPropValue('title', `By hand ${index}`);
        states.push(saved());
      }
      const undone = states.map(() => {
        const state = saved();
        document.history.back();
        return state;
      });
      return {
        surprises,
        states: states.map((state) => JSON.parse(state)),
        undone: undone.reverse().map((state) => JSON.parse(state)),
      };
    });
    expect(steps.surprises).toEqual([]);
    expect(steps.undone).toEqual(steps.states);
  });

  test('a batch that only fills a prop that the property pane had left unset is a step too', async () => {
    await open([button('mine', 'Mine')]);
    await page.evaluate(() => void AliLowCodeEngine.project.currentDocument.getNodeById('mine').getProp('size', true));
    const before = await designer.saved();
    replies = [edit({ op: 'set', id: 'mine', props: { size: 'large' } }), DONE];
    await designer.ask('Make it large');
    await designer.canvas.locator('.next-btn.next-large').waitFor();
    await designer.undo.click();
    expect(await designer.saved()).toEqual(before);
    expect(await designer.undo.isDisabled()).toBe(true);
  });

  test('an insert is not reworked later by the drop callback of its parent', async () => {
    const before = await open([{ componentName: 'Form', id: 'form' }]);
    replies = [edit({ op: 'insert', parent: 'form', markup: "<Button id='go'>Go</Button>" }), DONE];
    await designer.ask('Add a button');
    await shown('Go').waitFor();
    expect((await designer.saved()).children[0].children.map(({ id }) => id)).toEqual(['go']);
    await designer.undo.click();
    expect(await designer.saved()).toEqual(before);
  });

  test('a replaced node stays selected, in one step, with its text where the property pane edits it', async () => {
    await open([{ componentName: 'Input', id: 'mine', props: { placeholder: 'Mine' } }]);
    await designer.canvas.getByPlaceholder('Mine').click();
    await designer.chip.getByText('Mine').waitFor();
    const before = await designer.saved();
    replies = [edit({ op: 'replace', id: 'mine', markup: '<Button>Ours</Button>' }), DONE];
    await designer.ask('Make it a button');
    await designer.chip.getByText('Button "Ours"').waitFor();
    await expect.poll(() => page.locator('.lc-right-area input').first().inputValue()).toBe('Ours');
    await designer.undo.click();
    expect(await designer.saved()).toEqual(before);
  });

  test("a batch that one of the host's components throws on leaves nothing behind", async () => {
    const before = await open([button('mine', 'Mine')]);
    replies = [edit({ op: 'remove', id: 'mine' }, { op: 'insert', markup: "<Input label='Bad'/>" }), DONE];
    await page.evaluate(() => {
      AliLowCodeEngine.project.currentDocument.onAddNode(({ componentName }) => {
        if (componentName === 'Input') throw new Error('No inputs here.');
      });
    });
    await designer.ask('Swap it');
    expect(lastResult()).toContain('Nothing was changed: No inputs here.');
    expect(await designer.saved()).toEqual(before);
    expect([await designer.undo.isDisabled(), await designer.redo.isDisabled()]).toEqual([true, true]);
    await shown('Mine').waitFor();
  });

  describe('the contract of a PageHost', () => {
    for (const [index, { name }] of pageHostContract(() => undefined).entries()) {
      test(name, () => page.evaluate((index) => fixture.contract[index].run(), index));
    }
  });

  test('the proxy refuses other origins and other names, and never repeats the key', async () => {
    const url = `${example.url}v1/chat/completions`;
    async function post(headers) {
      const [response] = await once(http.request(url, { method: 'POST', headers }).end('{"messages":[]}'), 'response');
      return `${response.statusCode} ${Buffer.concat(await response.toArray())}`;
    }
    const calls = endpoint.requests.length;
    const rebound = { host: 'other.example', origin: 'http://other.example' };
    for (const headers of [{}, { origin: 'null' }, { origin: 'http://127.0.0.1:1' }, rebound]) {
      expect(await post(headers)).toMatch(/^403/);
    }
    expect(endpoint.requests).toHaveLength(calls);
    replies = [{ status: 401, body: `Incorrect key: ${KEY}` }];
    expect(await post({ origin: new URL(url).origin })).toBe('401 Incorrect key: [key]');
  });
});
