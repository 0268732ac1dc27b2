import { expect, test } from 'vitest';
import { readPageFile } from '../index.ts';
import { catalog, openPage } from '../pages.fixture.ts';

const code = (value) => ({ type: 'JSFunction', value });
const FIELDS = { state: { a: 1, b: 2 }, methods: { old: code('function old() {}') } };

/** The source in a file after a `page` operation. */
async function sourceAfter(originCode, change, fields = FIELDS) {
  const text = JSON.stringify({ componentName: 'Page', fileName: 'home', ...fields, originCode });
  const file = readPageFile(text, catalog);
  const { edit, page } = openPage(file.page, file.catalog);
  await edit([{ op: 'page', ...change }]);
  expect(file.write(file.page)).toBe(text);
  return JSON.parse(file.write(await page())).originCode;
}

const instanceOf = (source) => new Function('Component', `${source}\nreturn new LowcodeComponent();`)(class {});
const classOf = (body) => `class LowcodeComponent extends Component {${body}}`;

test('only the entries that changed are rewritten, and comments, JSX and line ends stay', async () => {
  const source = (...lines) => classOf(['', ...lines, ''].join('\r\n'));
  const view = ['  // Drawn in the table.', "  view() { return <b>it's {this.state.a}</b>; }"];
  const before = source('  state = {', '    a: 1, // first', '    b: 2', '  }', ...view, '  old() {}');
  const change = { state: { a: 5, c: ['x'] }, methods: { old: null, go: 'async (n) => this.setState({ a: n })' } };
  const state = ['  state = {', '    "a": 5, // first', '    b: 2,', '    "c": ["x"]', '  }'];
  expect(await sourceAfter(before, change)).toBe(
    source(...state, ...view, '  async go(n) { return this.setState({ a: n }); }'),
  );
});

test.each([
  'state = {a: 1, b: 2}; old() {}',
  'state = {a: (1), "b": (2),}\n old() {}',
  '\n state = {\n a: 1 // one\n , b: 2 // two\n }\n // gone\n old() {} // end\n',
  'old = () => {}\n state = { a: 1, /* , */ b: 2 }',
])('any mix of changes to %j gives a class that holds them', async (body) => {
  for (const a of [1, null, 'x"\n']) {
    for (const b of [2, null]) {
      for (const c of [null, { deep: [true] }]) {
        const methods = { old: null, 'two words': '() => ({ n: 2 })', count: 'function* () { yield 1 } // ends' };
        const page = instanceOf(await sourceAfter(classOf(body), { state: { a, b, c }, methods }));
        expect(page.state).toEqual({ a: a ?? undefined, b: b ?? undefined, c: c ?? undefined });
        expect([page.old, page['two words'](), [...page.count()]]).toEqual([undefined, { n: 2 }, [1]]);
      }
    }
  }
});

test('a class gets the state and the hook that it lacked', async () => {
  const change = { state: { n: 1 }, lifeCycles: { componentDidMount: 'function () { return this.state.n }' } };
  expect(instanceOf(await sourceAfter(classOf(''), change, {})).componentDidMount()).toBe(1);
});

test('a source that cannot be read is written anew, and kept as a comment', async () => {
  const source = await sourceAfter('class Broken {\n  old(: {', { state: { a: 3 } });
  expect(instanceOf(source)).toMatchObject({ state: { a: 3, b: 2 }, old: expect.any(Function) });
  expect(source).toContain('// class Broken {\n//   old(: {');
});

test('an edit to anything else leaves the source alone', async () => {
  expect(await sourceAfter('class Broken {', { addCss: 'p { margin: 0 }' })).toBe('class Broken {');
});
