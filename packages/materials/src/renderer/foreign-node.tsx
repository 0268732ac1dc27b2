import { HTML_TAGS } from '@mortise/pages';
import { createElement, isValidElement, type ReactNode } from 'react';
import { safeUrl } from '../parts/safe-url.ts';
import { inlineStyle } from './inline-style.ts';
import type { FlatNode } from './node-store.ts';
import { isTagged, mapTagged } from './page-values.ts';
import { resolveField, type Surroundings } from './resolve-node.tsx';
import { StandIn } from './stand-in.tsx';

export const foreignCss = `
  .m-foreign { display: flow-root; min-height: 100vh; font-size: 14px; overflow-wrap: normal; }
  .m-foreign .m-stand-in { gap: 4px; margin-block: 2px; min-width: min-content; padding: 4px 8px 6px; border-radius: 6px; }
  .m-foreign .m-stand-in > small { font-size: 11px; white-space: nowrap; }
  .m-foreign .m-stand-in[data-component='Icon'] { display: inline-grid; padding: 0 4px; }
  .m-foreign .m-stand-in > span { font-size: 14px; }
  .m-foreign img { max-width: 100%; }
  .m-foreign .m-columns { grid-template-columns: repeat(12, minmax(0, 1fr)); --m-span: 12; }
  .m-foreign .m-columns > * { grid-column: span var(--m-span); min-width: 0; }
`;

/** What TinyEngine's canvas draws these as. */
const TAG_OF: Record<string, string> = { Text: 'span', Img: 'img', Div: 'div' };
const TEXT_ATTRIBUTES = ['title', 'alt', 'placeholder', 'type', 'width', 'height', 'colSpan', 'rowSpan'];
/** The props in which a component is likely to keep the words that it shows. */
const WORDS = ['text', 'children', 'title', 'label', 'content', 'placeholder'];
const CHILDLESS = ['img', 'input', 'hr', 'br', 'textarea'];

/**
 * A node for which we have no component. A plain HTML tag is drawn as itself, with only the attributes that can
 * neither run code nor send anything. Any other is a labelled box round its text and its children.
 */
export function drawForeignNode(node: FlatNode, around: Surroundings): ReactNode {
  // Its code was written for its own platform, so a value that fails here is no fault of the page's.
  const live = (value: unknown): unknown => {
    try {
      return resolveField('', value, around);
    } catch {
      return undefined;
    }
  };
  const textOf = (name: string): string | undefined => plain(live(node.props[name]));
  const draw = (part: unknown): ReactNode => {
    const value = live(part);
    if (isValidElement(value)) return value;
    return plain(value) ?? (isTagged(part) && part.type === 'JSExpression' ? `{${part.value}}` : null);
  };
  const children = node.children.map(draw);

  const { componentName: name, props } = node;
  const tag = HTML_TAGS.includes(name) ? name : Object.hasOwn(TAG_OF, name) ? TAG_OF[name] : undefined;
  if (tag === undefined) {
    const slots: unknown[] = [];
    mapTagged(props, (tagged) => tagged.type === 'JSSlot' && slots.push(tagged.value));
    const label = WORDS.map((prop) => draw(props[prop])).find((words) => words && typeof words === 'string');
    const [span, columns] = [Number(textOf('span')), name === 'TinyRow'];
    return (
      <StandIn node={node} columns={columns} span={span >= 1 ? Math.min(Math.round(span), 12) : undefined}>
        {label && <span>{label}</span>}
        {slots.flat().map(draw)}
        {children}
      </StandIn>
    );
  }

  const attributes = {
    ...Object.fromEntries(TEXT_ATTRIBUTES.map((attribute) => [attribute, textOf(attribute)])),
    className: textOf('className') ?? textOf('class'),
    style: inlineStyle(live(props.style)),
    ...(tag === 'a' && { href: safeUrl(textOf('href'), 'link') }),
    ...(tag === 'img' && { src: safeUrl(textOf('src'), 'image') }),
    'data-node-id': node.id,
    'data-component': name,
  };
  if (CHILDLESS.includes(tag)) return createElement(tag, attributes);
  return createElement(tag, attributes, children.length > 0 ? children : draw(props.text ?? props.children));
}

function plain(value: unknown): string | undefined {
  return typeof value === 'string' || typeof value === 'number' ? String(value) : undefined;
}
