import type { CardNode, NodeOf } from '@mortise/agent/cards';
import { parseMarkdown } from '@mortise/agent/markdown';
import { isMarkdown } from '@mortise/chat/presentation';
import type { CardPart, MediaPart } from '../api.js';
import { cardLabels } from '../language.ts';
import { hostName, piecesOf } from '../markdown/text-runs.ts';
import type { CardControls } from './card-controls.ts';
import { fieldParts } from './field-parts.ts';
import { gridParts } from './grid-parts.ts';
import { glyphOf } from './icons.ts';
import { button, chip, part, stack, text, warning } from './parts.ts';

const TEXT_SIZES = { body: 15, caption: 13, h1: 24, h2: 20, h3: 17, h4: 16, h5: 15 };
const IMAGE_HEIGHTS = { icon: 24, avatar: 40, smallFeature: 96, mediumFeature: 160, largeFeature: 240, header: 160 };
/** With no share of a row, these leave none of it to their neighbours, or run their choices off the card. */
const WIDE_INPUTS: readonly CardNode['type'][] = ['TextField', 'Slider', 'ChoicePicker'];

export function partOf(node: CardNode, controls: CardControls, inButton = false): CardPart {
  const drawn = draw(node, controls, inButton);
  const needsRoom = WIDE_INPUTS.includes(node.type) || drawn.children?.some(({ weight }) => weight > 0);
  return { ...drawn, weight: node.weight || (needsRoom ? 1 : 0), label: node.accessibility?.label ?? drawn.label };
}

function draw(node: CardNode, controls: CardControls, inButton: boolean): CardPart {
  const { key } = node;
  const inner = (child: CardNode): CardPart => partOf(child, controls, inButton);
  switch (node.type) {
    case 'Text': {
      const tone = node.variant === 'body' ? 'plain' : node.variant === 'caption' ? 'muted' : 'strong';
      const style = { tone, size: TEXT_SIZES[node.variant] } as const;
      const markdown = isMarkdown(node.text, inButton);
      // A button's face takes the button's colour, which Markdown would not.
      return markdown && inButton
        ? text(key, withoutMarks(node.text), style)
        : text(key, node.text, { ...style, markdown });
    }
    case 'Icon':
      return text(key, glyphOf(node.name), { size: 18, label: typeof node.name === 'string' ? node.name : '' });
    case 'Missing':
      return warning(key, cardLabels.missingComponent(node.id));
    case 'Divider':
      return node.axis === 'vertical' ? text(key, '│', { tone: 'muted' }) : part('divider', key);
    case 'Row':
    case 'Column': {
      const shares = node.children.some(({ weight }) => weight);
      const flow = node.type === 'Column' ? 'down' : shares ? 'across' : 'wrap';
      return stack(key, node.children.map(inner), { flow, justify: node.justify, align: node.align });
    }
    case 'List':
      return list(node, node.children.map(inner));
    case 'Card':
      return stack(key, [inner(node.child)], { boxed: true });
    case 'Tabs': {
      const open = Math.min(Number(controls.choices.get(key) ?? 0), node.tabs.length - 1);
      const titles = node.tabs.map(({ title }, index) =>
        chip(String(index), title, index === open, () => controls.choose(key, String(index))),
      );
      return stack(key, [
        stack(key, titles, { flow: 'wrap' }),
        ...node.tabs.slice(open, open + 1).map(({ child }) => inner(child)),
      ]);
    }
    case 'Modal': {
      const open = controls.choices.get(key) === 'open';
      const face = partOf(node.trigger.type === 'Button' ? node.trigger.child : node.trigger, controls, true);
      const trigger = button(key, face, () => controls.choose(key, open ? '' : 'open'));
      return stack(key, [trigger, open && stack(key, [inner(node.content)], { boxed: true })]);
    }
    case 'Button':
      return actionButton(node, controls);
    case 'Image':
    case 'Video':
    case 'AudioPlayer':
      return media(node, controls);
    case 'Table':
    case 'Chart':
      return gridParts(node);
    default:
      return fieldParts(node, controls);
  }
}

function withoutMarks(markdown: string): string {
  const [block, ...others] = parseMarkdown(markdown);
  if (!block || !('content' in block) || others.length > 0) return markdown;
  return piecesOf(block.content)
    .map((piece) => piece.text)
    .join('');
}

function list({ key, direction, listStyle, align }: NodeOf<'List'>, items: CardPart[]): CardPart {
  const marked = items.map((item, index) => {
    if (listStyle === 'none') return item;
    const marker = text('marker', listStyle === 'ordered' ? `${index + 1}.` : '•', { tone: 'muted' });
    return stack(item.key, [marker, { ...item, weight: 1 }], { flow: 'across', align: 'start' });
  });
  return stack(key, marked, { flow: direction === 'horizontal' ? 'wrap' : 'down', align });
}

function actionButton(node: NodeOf<'Button'>, controls: CardControls): CardPart {
  const { key, action, problem, variant: look } = node;
  const style = { look, enabled: action !== undefined, sends: action?.url === undefined };
  const pressable = button(key, partOf(node.child, controls, true), () => controls.press(node), style);
  if (!problem || !controls.attempted) return pressable;
  return stack(key, [pressable, warning(key, problem.message ?? cardLabels.checkFields)]);
}

/** A remote URL can carry data away, so it loads at a tap on a button that names its host. */
function media(node: NodeOf<'Image' | 'Video' | 'AudioPlayer'>, controls: CardControls): CardPart | MediaPart {
  const { key, url } = node;
  if (!url) return text(key, cardLabels.unavailable, { tone: 'muted' });
  if (!url.startsWith('data:') && controls.choices.get(key) !== url) {
    const verb = { Image: cardLabels.loadImage, Video: cardLabels.playVideo, AudioPlayer: cardLabels.playAudio };
    return button(key, text(key, `${verb[node.type]} · ${hostName(url)}`, { size: 13 }), () =>
      controls.choose(key, url),
    );
  }
  const height = node.type === 'Image' ? IMAGE_HEIGHTS[node.variant] : node.type === 'Video' ? 200 : 64;
  const plays = node.type !== 'Image';
  const label = 'description' in node ? node.description : '';
  return { ...part('media', key, label), url, plays, height, square: !plays && height < 100 };
}
