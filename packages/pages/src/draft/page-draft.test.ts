import fc from 'fast-check';
import { expect, test } from 'vitest';
import { converse, EDIT, plan, write } from '../agent/agent.fixture.ts';
import { batches, resolve, unlessRefused, variedPage } from '../edit/random-edits.fixture.ts';
import { PageDraft } from '../index.ts';
import { catalog, findNode, normalised, openPage, pageOf, SHOP } from '../pages.fixture.ts';

/** A draft's nodes have ids of their own until they are committed. */
const withoutIds = (page) =>
  JSON.parse(JSON.stringify(normalised(page)), (key, value) => (key === 'id' ? undefined : value));

/** The preview after each fragment of a call's arguments. */
function stream(page, fragments, pageId) {
  const draft = new PageDraft({ catalog, isolatesCode: true }, pageId);
  draft.accept({ type: 'tool_call_start', call: { id: 'call', name: EDIT, arguments: '' }, by: 'model' });
  let preview = draft.preview(page);
  return fragments.map((fragment) => {
    if (draft.accept({ type: 'tool_call_delta', callId: 'call', fragment })) preview = draft.preview(page);
    return preview;
  });
}

test('wherever the arguments are split, the draft ends as the committed page', async () => {
  const image = `data:image/png;base64,${'A'.repeat(200)}`;
  const page = pageOf(`${SHOP}<Image id="logo" src="${image}"/>`);
  const [handle] = /@handle:\w+/.exec((await converse(page).turn([])).reads[0]);
  const markup = `<Section id="new" columns="2">
    <Card title="茶 &amp; 😀" footer={<Button onClick={() => go("}")}>Go</Button>}>a &lt; b {state.n}</Card>
    {state.on && <Image src="${handle}"/>}
  </Section>`;
  const ops = [
    { op: 'insert', markup, after: 'top' },
    { markup: '<Text>Shut</Text>', id: 'intro', op: 'replace' },
    { op: 'insert', parent: 'new', markup: { componentName: 'Text', children: 'tree' } },
    { op: 'insert', parent: 'new', markup: '{"componentName":"Text","children":"<b>text</b>"}' },
    { op: 'move', id: 'order', parent: 'new' },
  ];
  const open = openPage(page);
  await open.edit(ops);
  const committed = withoutIds(await open.page());
  const json = JSON.stringify({ ops });
  for (let at = 0; at <= json.length; at++) {
    expect(withoutIds(stream(page, [json.slice(0, at), json.slice(at)]).at(-1).page)).toEqual(committed);
  }
  expect(withoutIds(stream(page, json.split('')).at(-1).page)).toEqual(committed);
});

test('so does any batch, in fragments of any size', async () => {
  const property = fc.asyncProperty(batches, fc.integer({ min: 1, max: 30 }), async (batch, size) => {
    const { edit, page } = openPage(variedPage());
    const ops = resolve(batch, variedPage());
    fc.pre(Boolean(await unlessRefused(edit(ops))));
    const fragments = JSON.stringify({ ops }).match(new RegExp(`.{1,${size}}`, 'g'));
    expect(withoutIds(stream(variedPage(), fragments).at(-1).page)).toEqual(withoutIds(await page()));
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test('nodes show while they are still open, and keep their id and, once finished, their identity', () => {
  const fragments = ['{"ops":[{"op":"insert","markup":"<Card><Text>One</Text><Text>Tw', 'o</Text><Te'];
  const [first, second] = stream(pageOf(SHOP), fragments).map(({ page, draftIds }) => findNode(page, draftIds[0]));
  expect(first.children.map(({ children }) => children)).toEqual(['One', 'Tw']);
  expect(second.children[1]).toMatchObject({ id: first.children[1].id, children: 'Two' });
  expect(second.children[0]).toBe(first.children[0]);
});

test('an edit of another page is not shown', () => {
  const page = pageOf(SHOP);
  const json = JSON.stringify({ ops: [{ op: 'remove', id: 'top' }], pageId: 'other' });
  expect(stream(page, [json], 'home')[0].page).toBe(page);
});

const add = (title, name = 'Card') => ({ op: 'insert', markup: `<${name} title="${title}"/>` });
test.each([
  ['a call', [write(add('A'))], ['', 'A?', 'A']],
  ['a refused call', [write(add('A', 'Crad'))], ['', 'A?', '']],
  ['a plan', [plan({ ops: [add('A')] }, { ops: [add('B')] })], ['', 'A?', 'A? B?', 'A B?', 'A B']],
])(
  'through a run, the draft of %s commits whole or disappears, and nothing shows twice',
  async (_, replies, frames) => {
    let page = pageOf([]);
    const { turn, host } = converse(page);
    const draft = new PageDraft({ catalog, isolatesCode: true }, 'home');
    const seen = [];
    const draw = () => {
      const { page: shown, draftIds } = draft.preview(page);
      const frame = shown.children.map(({ id, props }) => props.title + (draftIds.includes(id) ? '?' : '')).join(' ');
      if (frame !== seen.at(-1)) seen.push(frame);
    };
    const append = host.append.bind(host);
    host.append = (id, commit, document) => {
      page = document;
      draw();
      return append(id, commit, document);
    };
    await turn(replies, { onEvent: (event) => [draft.accept(event), draw()] });
    expect(seen).toEqual(frames);
  },
);
