import { MemoryStore, undoTurn } from '@mortise/agent/documents';
import { editPage, emptyPage, openPageEditor, readMarkup, walkNodes } from './index.ts';

const string = { type: 'string' };
const material = (name, children, props = {}, rest = {}) => ({ name, description: '', children, props, ...rest });

export const catalog = {
  materials: [
    material('Section', 'nodes', { title: string, columns: { type: 'number' } }),
    material('Card', 'any', { title: string, footer: { type: 'any' } }),
    material('Text', 'text'),
    material('Button', 'text', {
      variant: { type: { oneOf: ['primary', 'ghost'] } },
      disabled: { type: 'boolean' },
      onClick: { type: 'function' },
    }),
    material('Image', 'none', { src: { ...string, required: true } }),
    material('Form', 'nodes', {}, { allowedChildren: ['Field', 'Button'] }),
    material('Field', 'none', { label: string }, { allowedParents: ['Form'] }),
  ],
  commonProps: { className: string, style: { type: 'any' } },
  theme: { accent: string },
};

export const person = { kind: 'person' };

export const SHOP = `
  <Section id="top" title="Bakery">
    <Text id="intro">Open every day</Text>
    <Button id="order" variant="primary">Order</Button>
  </Section>
  <Card id="card" title="Bread"><Text id="price">3 euros</Text></Card>`;

export const pageOf = (markup, fields = {}) => ({ ...emptyPage(), children: readMarkup(markup).nodes, ...fields });
export const findNode = (page, id) => [...walkNodes(page)].find((node) => node.id === id);
export const idsOf = (page) => Array.from(walkNodes(page), ({ id }) => id);

/** One page, "home", in memory. `edit` is a person's, unless it is given a turn. */
export function openPage(page = pageOf(SHOP), materials = catalog) {
  const host = Object.assign(new MemoryStore({ home: page }), { catalog: materials, isolatesCode: true });
  const current = async () => (await host.read('home')).document;
  return {
    host,
    page: current,
    node: async (id) => findNode(await current(), id),
    commits: () => host.commitsAfter('home', 0),
    edit: (ops, turn) => editPage(host, 'home', ops, turn ? { author: { kind: 'agent' }, turn } : { author: person }),
    undo: (turn) => undoTurn(host, openPageEditor, { id: 'home', turn, author: person }),
  };
}

/** Markup cannot tell no id or props from empty ones, nor one piece of text from a list that holds only it. */
export function normalised(value) {
  return JSON.parse(JSON.stringify(value), (_, node) => {
    if (typeof node?.componentName !== 'string') return node;
    const [only, ...others] = Array.isArray(node.children) ? node.children : [];
    const isLoneText = only !== undefined && others.length === 0 && !only?.componentName;
    return { ...node, id: node.id ?? '', props: node.props ?? {}, ...(isLoneText && { children: only }) };
  });
}
