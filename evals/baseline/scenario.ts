import type { Page, PageNode } from '@mortise/pages';
import type { Operation } from 'fast-json-patch';

const NODES_IN_SECTION = 10;

/** A product list of this many nodes besides the root: sections of two cards, each with a text, a badge and a button. */
export function productMarkup(nodes: number): string {
  const card = (number: number): string => `<Card title="Product ${number}" subtitle="Item code P-${1000 + number}">
    <Text>Product ${number} is made to order and ships within ${2 + (number % 7)} working days.</Text>
    <Badge tone="success">In stock</Badge><Button href="/order/${number}">Order product ${number}</Button></Card>`;
  const section = (_: unknown, index: number): string =>
    `<Section title="Range ${index + 1}"><Grid columns={2}>${card(2 * index + 1)}${card(2 * index + 2)}</Grid></Section>`;
  return Array.from({ length: nodes / NODES_IN_SECTION }, section).join('');
}

export interface Edit {
  request: string;
  /** The least that makes the edit, in each agent's language. */
  patch: Operation[];
  ops: object[];
  /** The card that it is made in. */
  card: PageNode;
}

/** Five edits of five kinds, each in another fifth of the page. None changes the path of another. */
export function fiveEdits(page: Page): Edit[] {
  const child = (node: PageNode, index: number): PageNode => (node.children as PageNode[])[index] as PageNode;
  const inFifth = (fifth: number): { name: string; path: string; card: PageNode } => {
    const section = Math.floor(((page.children as PageNode[]).length * (fifth + 0.5)) / 5);
    const card = child(child(child(page, section), 0), 0);
    return { name: String(card.props?.title), path: `/children/${section}/children/0/children/0`, card };
  };
  const [a, b, c, d, e] = [inFifth(2), inFifth(0), inFifth(4), inFifth(1), inFifth(3)];
  const [button, badge, moved] = [child(a.card, 2), child(d.card, 1), child(e.card, 2)];
  const added = { componentName: 'Badge', id: 'new-badge', children: 'New' };
  return [
    {
      request: `Make the button of ${a.name} say "Reserve".`,
      patch: [{ op: 'replace', path: `${a.path}/children/2/children`, value: 'Reserve' }],
      ops: [{ op: 'set', id: button.id, text: 'Reserve' }],
      card: a.card,
    },
    {
      request: `Change the subtitle of ${b.name} to "Last few".`,
      patch: [{ op: 'replace', path: `${b.path}/props/subtitle`, value: 'Last few' }],
      ops: [{ op: 'set', id: b.card.id, props: { subtitle: 'Last few' } }],
      card: b.card,
    },
    {
      request: `Add a Badge with the text "New" and no props at the end of the card of ${c.name}.`,
      patch: [{ op: 'add', path: `${c.path}/children/-`, value: added }],
      ops: [{ op: 'insert', parent: c.card.id, markup: '<Badge>New</Badge>' }],
      card: c.card,
    },
    {
      request: `Remove the badge of ${d.name}.`,
      patch: [{ op: 'remove', path: `${d.path}/children/1` }],
      ops: [{ op: 'remove', id: badge.id }],
      card: d.card,
    },
    {
      request: `Move the button of ${e.name} above its badge.`,
      patch: [{ op: 'move', from: `${e.path}/children/2`, path: `${e.path}/children/1` }],
      ops: [{ op: 'move', id: moved.id, before: child(e.card, 1).id }],
      card: e.card,
    },
  ];
}
