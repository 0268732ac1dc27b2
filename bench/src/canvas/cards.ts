/** The page that both editors are given: cards of ten nodes each, so that Puck can leave out those that are out of view. */
function cardsOf(nodes: number): { id: string; title: string; lines: { id: string; text: string }[] }[] {
  return Array.from({ length: nodes / 10 }, (_, card) => ({
    id: `c${card}`,
    title: `Card ${card}`,
    lines: Array.from({ length: 9 }, (_, line) => ({ id: `t${card}-${line}`, text: `Line ${line} of card ${card}` })),
  }));
}

export function asMarkup(nodes: number): string {
  const cards = cardsOf(nodes).map(({ id, title, lines }) => {
    const texts = lines.map((line) => `<Text id="${line.id}">${line.text}</Text>`);
    return `<Card id="${id}" title="${title}">${texts.join('')}</Card>`;
  });
  return cards.join('');
}

export function asPuckData(nodes: number): object {
  const content = cardsOf(nodes).map(({ id, title, lines }) => ({
    type: 'Card',
    props: { id, title, content: lines.map((props) => ({ type: 'Text', props })) },
  }));
  return { root: { props: {} }, content };
}
