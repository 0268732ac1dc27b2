// The entry app's agent, and all that its views are given to draw.
import { readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { beforeEach, expect, test } from 'vitest';
import { cardOf, examples } from '../../../packages/agent/src/cards/a2ui/corpus.fixture.ts';
import { describeWith } from '../../../test/needs.ts';
import { addScreen } from './screen.fixture.ts';
import { model, sharedDevice } from './shared-device.fixture.ts';

const device = sharedDevice();
beforeEach(() => device.run(addScreen));

async function restart() {
  await device.restart();
  await device.run(addScreen);
}

/** Opens the entry app with `baseUrl` saved as its model and an empty conversation. */
const openApp = (baseUrl) =>
  device.run(async (app, baseUrl) => {
    app.assistant = new app.Assistant(app.context);
    await app.assistant.store.save(baseUrl, 'a-model', 'a-key');
    app.assistant.applySettings();
    await app.assistant.session.clear();
  }, baseUrl);

test("the entry app's tool shows a card, whose event re-enters the loop after a restart", async () => {
  const split = { name: 'split_bill', arguments: { total: 100, people: 3 } };
  const server = await model([{ calls: [split] }, { text: 'Split.' }, { text: 'Again.' }], { apiKey: 'a-key' });
  await openApp(server.baseUrl);
  await device.run(({ assistant: { session }, settled }) => settled(session, session.send('Split 100 three ways')));
  expect(device.app.logs).toEqual([]);
  await restart();

  const seen = await device.run(async ({ Assistant, context, settled, rowsOf, openCard }) => {
    const { session } = new Assistant(context);
    await settled(session);
    const { card } = rowsOf(session, 'card')[0];
    const scrolledAway = await openCard(card);
    scrolledAway.all('slider')[0].set(4);
    scrolledAway.all('field')[0].set('');
    scrolledAway.close();

    const shown = await openCard(card, (event) => session.sendCardEvent(event));
    shown.press('bill_again');
    const refusal = shown.texts().filter((text) => text.endsWith('.'));
    shown.all('field')[0].set('120');
    const { rows } = await settled(session, shown.press('bill_again'));
    const shares = shown.all('table')[0].table.rows.map(({ cells }) => cells.map(({ runs }) => runs[0].text));
    return { refusal, shares, texts: rows.flatMap(({ text }) => text ?? []) };
  });
  expect(seen).toEqual({
    refusal: ['This is required.', 'Check the fields first.'],
    shares: [
      ['2', '33.33'],
      ['1', '33.34'],
    ],
    texts: ['Split 100 three ways', 'Split.', 'app.string.bill_again\ntotal: 120\npeople: 4', 'Again.'],
  });
  expect(server.requests[2].messages.at(-1).content).toContain('"input":{"/total":"120","/people":4}');
});

test('a streamed answer grows in one view, below its reasoning, and neither repeats nor stalls', async () => {
  const text = `${'流式 text, and more. '.repeat(30)}The end.`;
  await openApp((await model([{ reasoning: 'Let me think.', text }], { delayMs: 4 })).baseUrl);
  const { frames, kinds } = await device.run(async ({ assistant: { session }, RowSource, settled }) => {
    const source = new RowSource();
    const slots = () => Array.from({ length: source.totalCount() }, (_, index) => source.getData(index));
    const frames = [];
    const unsubscribe = session.subscribe(() => {
      source.show(session.view().rows);
      const answer = slots().find(({ value }) => value.kind === 'assistant');
      if (answer) frames.push({ id: answer.id, text: answer.value.text });
    });
    await settled(session, session.send('Go'));
    await new Promise((resolve) => setTimeout(resolve, 60));
    unsubscribe();
    return { frames, kinds: slots().map(({ value }) => value.kind) };
  });
  expect(kinds).toEqual(['user', 'thought', 'assistant', 'outcome']);
  expect(new Set(frames.map(({ id }) => id)).size).toBe(1);
  expect(new Set(frames.map((frame) => frame.text)).size).toBeGreaterThan(2);
  expect(frames.filter((frame) => !text.startsWith(frame.text))).toEqual([]);
  expect(frames.at(-1).text).toBe(text);
});

test('an approval waits across a restart, in the new language, beside a damaged file', async () => {
  const server = await model([
    { text: 'Hi.' },
    { calls: [{ name: 'wipe', arguments: { what: 'all' } }] },
    { text: 'Gone.' },
  ]);
  const open = (app, baseUrl) => {
    const wipe = { name: 'wipe', description: 'Wipes.', inputSchema: {}, annotations: { destructiveHint: true } };
    const runtime = new app.AgentRuntime({ baseUrl, tools: [{ ...wipe, callback: () => 'Wiped.' }] });
    runtime.setContext(app.context);
    app.session = new app.ChatSession(runtime, 'a/../b');
  };
  await device.run(open, server.baseUrl);
  for (const text of ['Hi', 'Wipe'])
    await device.run(({ session, settled }, text) => settled(session, session.send(text)), text);
  await restart();
  const folder = path.join(device.storage.filesDir, 'mortise/chat-a%2F..%2Fb');
  writeFileSync(path.join(folder, 'damaged.json'), '{"turn":');
  await device.run(open, server.baseUrl);

  const seen = await device.run(async ({ session, settled, rowsOf, system }) => {
    const { problem } = await settled(session);
    system.environment.onConfigurationUpdated({ language: 'zh-Hans-CN' });
    const [approval] = rowsOf(session, 'approval');
    system.environment.onConfigurationUpdated({ language: 'en' });
    await settled(session, approval.answer(true));
    const { changes, answer } = rowsOf(session, 'outcome')[1];
    await settled(session, session.clear());
    return { problem, approval, changes, answer };
  });
  expect(seen).toMatchObject({
    problem: expect.stringContaining('damaged.json'),
    changes: 'Ran · wipe',
    answer: 'Gone.',
  });
  expect(seen.approval).toMatchObject({ title: '允许执行“wipe”吗？', detail: expect.stringContaining('"all"') });
  expect(readdirSync(folder)).toEqual(['damaged.json']);
});

test('a refused key offers the settings and a retry, and a plan shows its tasks', async () => {
  const step = (step_id, expression) => ({
    step_id,
    type: 'tool',
    name: `Sum ${step_id}`,
    tool: 'calculate',
    args: { expression },
  });
  const plan = {
    name: 'submit_plan',
    arguments: { type: 'plan', plan_id: 'p', steps: [step('1', '1+1'), step('2', '6*7')] },
  };
  const { baseUrl } = await model([{ calls: [plan] }, { text: 'Done.' }], { apiKey: 'new-key' });
  await openApp(baseUrl);
  const seen = await device.run(async ({ assistant: { session, store }, settled, rowsOf }, baseUrl) => {
    await settled(session, session.send('Add'));
    const [failed] = rowsOf(session, 'outcome');
    await store.save(baseUrl, 'a-model', 'new-key');
    await settled(session, failed.retry());
    const [{ title, children }] = rowsOf(session, 'steps');
    return {
      failed,
      title,
      details: children[1].details(),
      refused: [await session.send(' '), session.view().problem],
    };
  }, baseUrl);
  expect(seen).toMatchObject({
    failed: { failure: 'The API key was refused', solvedInSettings: true },
    title: 'Plan 2/2',
    details: expect.stringContaining('42'),
    refused: [false, expect.stringContaining('empty')],
  });
});

test("a tool's question and a server's form are cards, whose answers have the schema's types", async () => {
  const properties = {
    age: { type: 'integer', title: 'Age $' + '{/f1}' },
    vip: { type: 'boolean' },
    size: { type: 'string', enum: ['s', 'm'], enumNames: ['Small', 'Medium'], default: 's' },
    note: { type: 'string' },
  };
  const questions = [
    { text: 'Which?', options: ['Tea', 'Coffee'] },
    { text: 'Who?', fields: { properties, required: ['age'] } },
  ];
  const { baseUrl } = await model([{ calls: [{ name: 'survey' }] }, { text: 'Thanks.' }]);
  const seen = await device.run(
    async ({ AgentRuntime, ChatSession, until, settled, rowsOf, openCard }, baseUrl, questions) => {
      const answers = [];
      const callback = async (_args, { ask }) => {
        for (const question of questions) answers.push(await ask(question));
        return 'Asked.';
      };
      const session = new ChatSession(
        new AgentRuntime({ baseUrl, tools: [{ name: 'survey', description: 'Asks.', callback }] }),
      );
      const asked = async (title) => {
        const row = await until(() => rowsOf(session, 'question').find((row) => row.title === title));
        return openCard(row.card, row.answer);
      };
      await session.send('Ask me');
      (await asked('Which?')).press('Coffee');
      const form = await asked('Who?');
      form.press('Submit');
      form.all('field')[0].set('41');
      form.press('Medium');
      await settled(session, form.press('Submit'));
      return { answers, caption: form.texts()[0] };
    },
    baseUrl,
    questions,
  );
  expect(seen).toEqual({
    answers: ['Coffee', '{"age":41,"vip":false,"size":"m"}'],
    caption: `${properties.age.title} *`,
  });
});

test('streamed Markdown ends as it would parsed at once, and finished rows and table lines are never redrawn', async () => {
  const lines = Array.from({ length: 60 }, (_, index) => `| 城市 ${index} | ${index} |`);
  const code = '```ts\n/* a\n   b */\n\nconst a = "x";\n```';
  const text = `# Title\n\n1. **bold [link](https://a.test)**\n   - [x] done\n\n> ![](https://b.test/a.png)\n\n${code}\n\n| a | b |\n|---|--:|\n${lines.join('\n')}\n`;
  const { streamed, whole, titles, lineIds } = await device.run(({ core }, text) => {
    const rows = new core.MarkdownRows();
    const [titles, lineIds] = [new Set(), new Set()];
    for (let end = 20; end < text.length; end += 9) {
      const now = rows.update(text.slice(0, end), true);
      titles.add(now[0]);
      for (const { id } of now.at(-1).table?.rows.slice(0, -1) ?? []) lineIds.add(id);
    }
    const whole = new core.MarkdownRows().update(text, false);
    return { streamed: rows.update(text, false), whole, titles: titles.size, lineIds: lineIds.size };
  }, text);
  expect(streamed).toEqual(whole);
  expect([titles, lineIds <= 60]).toEqual([1, true]);
  expect(whole).toMatchObject([
    { level: 1 },
    { marker: '1.', indent: 1, runs: [{ bold: true }, { bold: true, href: 'https://a.test' }] },
    { marker: '☑', indent: 2 },
    { quoted: true, runs: [{ text: 'Load image from b.test' }] },
    { kind: 'code' },
    { table: { align: ['left', 'right'], widths: [80, 56], rows: { length: 60 } } },
  ]);
  const colours = whole[4].lines.map(({ runs }) => runs.map(({ colour }) => colour).join());
  expect(colours).toEqual(['comment', 'comment', '', 'keyword,,string,']);
});

test('a card fetches nothing before a tap, and one that cannot be drawn shows its data and the reason', async () => {
  const seen = await device.run(async ({ openCard }) => {
    const card = { name: 'c', tool: 't', format: 'a2ui', data: { id: 7 } };
    const photo = await openCard({ ...card, template: { component: 'Image', url: 'https://a.test/a.png' } });
    const before = photo.all('media').length;
    photo.press('a.test');
    const faulty = await Promise.all(
      [{ template: { component: 'Nope' } }, { format: 'flexview' }].map((fault) => openCard({ ...card, ...fault })),
    );
    return { media: [before, photo.all('media').length], texts: faulty.map((shown) => shown.texts().join(' ')) };
  });
  expect(seen).toEqual({
    media: [0, 1],
    texts: [/Nope[\s\S]*"id": 7/, /flexview[\s\S]*"id": 7/].map((text) => expect.stringMatching(text)),
  });
});

describeWith(['corpus'], "A2UI's own examples", ({ corpus }) => {
  test('each becomes parts, whose keys are distinct among their siblings', async () => {
    const cards = examples(corpus).map(({ name, template }) => ({ ...cardOf(template), name }));
    const failures = await device.run(async ({ openCard }, cards) => {
      const clashes = ({ children = [] }) => new Set(children.map(({ key }) => key)).size < children.length;
      const failures = [];
      for (const card of cards) {
        const shown = await openCard(card);
        if (shown.parts.some(clashes)) failures.push(`${card.name}: keys clash`);
        if (shown.texts()[0] === 'This card cannot be shown') failures.push(`${card.name}: ${shown.texts()[1]}`);
      }
      // Ark has Intl and QuickJS has none, so an example that formats a plural or a time cannot be drawn here.
      return failures.filter((failure) => !failure.includes('Intl'));
    }, cards);
    expect([cards.length > 30, failures]).toEqual([true, []]);
  });
});

test('the lazy list is told exactly which rows came and went, and a row that stays keeps its view', async () => {
  const keys = fc.oneof(
    fc.subarray([...'abcdefgh']),
    fc.shuffledSubarray([...'abcd']),
    fc.constant([...Array(50).keys()]),
  );
  const faults = await device.run(
    ({ RowSource }, steps) => {
      const source = new RowSource();
      const read = () => Array.from({ length: source.totalCount() }, (_, index) => source.getData(index));
      let views = [];
      source.registerDataChangeListener({
        onDataAdd: (index) => views.splice(index, 0, source.getData(index)),
        onDataDelete: (index) => views.splice(index, 1),
        onDataReloaded: () => views.splice(0, views.length, ...read()),
      });
      return steps.filter((step) => {
        const before = views;
        views = [...views];
        source.show(step.map((key) => ({ key })));
        const rebuilt = views.some((view) => before.some((old) => old.key === view.key && old !== view));
        return (
          rebuilt || `${views.map(({ key }) => key)}` !== `${step}` || `${read().map(({ key }) => key)}` !== `${step}`
        );
      });
    },
    fc.sample(keys, { seed: 8, numRuns: 200 }),
  );
  expect(faults).toEqual([]);
});

test('the list follows growth until the reader drags away or opens something, and again from the end', async () => {
  const scrolled = await device.run(({ EndFollower }) => {
    let count = 0;
    const follower = new EndFollower(() => count++);
    const scrollsAfter = (endInView, ...events) => {
      follower.endInView = endInView;
      count = 0;
      for (const event of events) follower[event]();
      return count;
    };
    return [
      scrollsAfter(false, 'onRest', 'onNews', 'onResize'),
      scrollsAfter(true, 'onTouch', 'onResize'),
      scrollsAfter(false, 'onDrag', 'onNews', 'onRest', 'onNews'),
      scrollsAfter(true, 'onDrag', 'onRest', 'onNews'),
      scrollsAfter(false, 'onDrag', 'resume'),
    ];
  });
  expect(scrolled).toEqual([2, 0, 0, 1, 1]);
});

test('a wide input in a row gets a share of it, through whatever holds it, and a label gets none', async () => {
  const row = await device.run(async ({ openCard }) => {
    const options = ['S', 'M', 'L'].map((size) => ({ label: size, value: size }));
    const children = [
      { component: 'Text', text: 'Order' },
      { component: 'Column', children: [{ component: 'ChoicePicker', options, value: { path: '/size' } }] },
      { component: 'TextField', label: 'Note', value: { path: '/note' } },
      { component: 'Text', text: 'Thanks', weight: 2 },
    ];
    const template = { component: 'Row', children };
    const { parts } = await openCard({ name: 'order', format: 'a2ui', template, data: { size: [], note: '' } });
    return parts[0].children.map(({ weight }) => weight);
  });
  expect(row).toEqual([0, 1, 1, 2]);
});

test('dictation gives its words, names a refused microphone, and always lets the microphone go', async () => {
  const seen = await device.run(async ({ Dictation, context, system }) => {
    const [dictation, heard] = [new Dictation(), []];
    const start = () => dictation.start(context, (text) => heard.push(text));
    await start();
    system.engines[0].onResult('', { result: '你好' });
    dictation.finish();
    const starting = start();
    await Promise.resolve();
    dictation.finish();
    await starting;
    system.microphone = -1;
    await start();
    return { heard, problem: dictation.problem, held: system.engines.map((engine) => engine.holdsMicrophone) };
  });
  expect(seen).toEqual({ heard: ['你好'], problem: 'app.string.mortise_no_microphone', held: [false, false] });
});
