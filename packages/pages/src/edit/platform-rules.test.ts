import { expect, test } from 'vitest';
import { readMaterials } from '../index.ts';
import { openPage, pageOf } from '../pages.fixture.ts';

const RULES = { Box: {}, Form: { descendantBlacklist: 'Form' }, Field: { ancestorWhitelist: ['Form'] } };
const lowcode = readMaterials({
  components: Object.entries(RULES).map(([componentName, nestingRule]) => ({
    componentName,
    configure: { component: { isContainer: true, nestingRule } },
  })),
});
const tiny = readMaterials({
  materials: {
    components: Object.entries(RULES).map(([component, nestingRule]) => ({
      component,
      configure: { isContainer: true, nestingRule },
    })),
  },
});
const insert = (markup, parent) => ({ op: 'insert', markup, parent });

test.each([
  ['lowcode-engine', lowcode],
  ['TinyEngine', tiny],
])("%s's ancestor and descendant rules hold at any depth", async (_name, catalog) => {
  const markup = '<Form><Box id="in"><Field/></Box></Form><Box id="out"><Form/></Box><Field id="stray"/>';
  const { edit, commits } = openPage(pageOf(markup), catalog);
  const [astray, barred] = ['Field must be somewhere inside Form.', 'Form cannot be anywhere inside Form.'];
  await expect(edit([insert('<Box><Field/></Box>')])).rejects.toThrow(astray);
  await expect(edit([{ op: 'move', id: 'in', parent: 'out' }])).rejects.toThrow(astray);
  await expect(edit([{ op: 'move', id: 'out', parent: 'in' }])).rejects.toThrow(barred);
  await expect(edit([insert('<Box extra={<Form/>}/>', 'in')])).rejects.toThrow(barred);

  await edit([insert('<Box><Field/></Box>', 'in')]);
  await edit([{ op: 'move', id: 'stray', parent: 'out' }]);
  await edit([insert('<Field id="late"/>'), { op: 'move', id: 'late', parent: 'in' }]);
  expect(await commits()).toHaveLength(3);
});

test('code that lowcode-engine would draw as a blank is refused, with what to write', async () => {
  const { edit, commits } = openPage(pageOf('<Box/>'), lowcode);
  await expect(edit([insert('<Box>{state.total}</Box>')])).rejects.toThrow('Write this.state.');
  await expect(edit([insert('<Box loop={[1]}><Box>{item}</Box></Box>')])).rejects.toThrow('Write this.item.');
  const save = { op: 'page', methods: { save: '() => {}' } };
  await expect(edit([save, insert('<Box onClick={() => save()}/>')])).rejects.toThrow('Write this.save');

  await edit([insert('<Box loop={this.state.rows}>{this.item.tags.map((item) => item.name).join()}</Box>')]);
  expect(await commits()).toHaveLength(1);
});

test('a bare name is taken where the page already relies on it', async () => {
  const { edit, commits } = openPage(pageOf('<Box>{state.a}</Box>'), lowcode);
  await edit([insert('<Box>{state.b}</Box>')]);
  expect(await commits()).toHaveLength(1);
});
