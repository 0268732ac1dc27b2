import fc from 'fast-check';
import { EditRefused } from '../index.ts';
import { idsOf, pageOf } from '../pages.fixture.ts';

/** It has each way of storing a list: absent, one item, an array, text between nodes, and slots. */
export const variedPage = () => {
  const page = pageOf(
    `<Section id="s-1" title="One">
       <Card id="c-1" footer={<><Button id="b-1">Go</Button><Card id="c-2"/></>}>a<Text id="t-1">b</Text>{state.c} d</Card>
       <Card id="c-3">only text</Card>
     </Section>
     <Section id="s-2"><Card id="c-4" footer={{type:"JSSlot",value:<Text id="t-2">alone</Text>}}></Card></Section>`,
    { state: { c: 1 } },
  );
  return { ...page, children: [...page.children, { componentName: 'Card', id: 'bare' }] };
};

const MARKUP = [
  '<Card/>',
  '<Text>new</Text><Text>newer</Text>',
  '<Section><Card title="in">x<Text>y</Text></Card></Section>',
  '<Card footer={<Button>OK</Button>}></Card>',
];

/** Nodes are numbers here, which `resolve` turns into ids of the page at hand. */
const node = fc.nat(1000);
const place = fc.constantFrom('parent', 'before', 'after');
const markup = fc.constantFrom(...MARKUP);
const value = fc.constantFrom('red', 'blue', null);
const operation = fc.oneof(
  fc.tuple(place, node, markup).map(([place, at, markup]) => ({ op: 'insert', [place]: at, markup })),
  fc.tuple(place, node, node).map(([place, at, id]) => ({ op: 'move', id, [place]: at })),
  fc.tuple(node, markup).map(([id, markup]) => ({ op: 'replace', id, markup })),
  node.map((id) => ({ op: 'remove', id })),
  fc.tuple(node, value).map(([id, text]) => ({ op: 'set', id, text })),
  fc.tuple(node, value).map(([id, className]) => ({ op: 'set', id, props: { className } })),
  fc
    .tuple(node, fc.constantFrom('{<Text>slot</Text>}', null))
    .map(([id, footer]) => ({ op: 'set', id, props: { footer } })),
  fc.tuple(node, fc.constantFrom('state.c', null)).map(([id, condition]) => ({ op: 'set', id, condition })),
  fc.tuple(fc.constantFrom('state', 'theme'), value).map(([group, accent]) => ({ op: 'page', [group]: { accent } })),
  fc.constantFrom({ op: 'page', addCss: 'a{top:0}' }, { op: 'page', css: null }),
);

export const batches = fc.array(operation, { minLength: 1, maxLength: 4 });

export function resolve(ops, page) {
  const ids = idsOf(page);
  return JSON.parse(JSON.stringify(ops), (_, item) => (typeof item === 'number' ? ids[item % ids.length] : item));
}

/** Many random batches are wrong, and for those there is no commit. */
export function unlessRefused(editing) {
  return editing.catch((error) => {
    if (!(error instanceof EditRefused)) throw error;
  });
}
