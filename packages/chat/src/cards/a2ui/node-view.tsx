import type { CardNode } from '@mortise/agent/cards';
import { type AriaAttributes, type CSSProperties, lazy, type ReactNode, Suspense, use } from 'react';
import { MarkdownRenderer } from '../../markdown/markdown-renderer.tsx';
import { CardSkeleton } from '../card-fallback.tsx';
import { useCardLabels } from '../card-labels.ts';
import { ButtonView } from './button-view.tsx';
import { InButtonContext } from './card-context.ts';
import { ChoicePickerView } from './choice-picker-view.tsx';
import { CheckBoxView, DateTimeView, SliderView, TextFieldView } from './field-views.tsx';
import { IconView } from './icon-view.tsx';
import { MediaView } from './media-view.tsx';
import { ModalView } from './modal-view.tsx';
import { isMarkdown } from './node-facts.ts';
import { TableView } from './table-view.tsx';
import { TabsView } from './tabs-view.tsx';

const ChartView = lazy(async () => ({ default: (await import('./chart-view.tsx')).ChartView }));

/** Every component is one box, whose `data-` attributes are its layout. */
export function NodeView({ node }: { node: CardNode }): ReactNode {
  const { label, description, live, hidden } = node.accessibility ?? {};
  const namesItself = node.type === 'Button' || 'required' in node;
  const isGrid = node.type === 'Column' && node.children.some(isGridRow);
  const aria = {
    ...(label && !namesItself && { role: node.type === 'Icon' ? 'img' : 'group', 'aria-label': label }),
    'aria-description': description,
    'aria-live': live as AriaAttributes['aria-live'],
    'aria-hidden': hidden || undefined,
  };
  return (
    <div
      data-type={node.type}
      data-variant={'variant' in node ? node.variant : 'axis' in node ? node.axis : undefined}
      data-align={'align' in node ? node.align : undefined}
      data-justify={'justify' in node ? node.justify : undefined}
      data-grid={isGrid || undefined}
      tabIndex={isGrid ? 0 : undefined}
      data-weighted={node.weight ? '' : undefined}
      style={node.weight ? ({ '--weight': node.weight } as CSSProperties) : undefined}
      {...aria}
    >
      <Content node={node} />
    </div>
  );
}

/** A2UI has no table, so authors make one of weighted rows. It scrolls where narrow, or its numbers would break. */
function isGridRow(node: CardNode): boolean {
  return node.type === 'Row' && node.children.length > 3 && node.children.every(({ weight }) => weight);
}

function Content({ node }: { node: CardNode }): ReactNode {
  const labels = useCardLabels();
  switch (node.type) {
    case 'Text':
      return isMarkdown(node.text, use(InButtonContext)) ? <MarkdownRenderer text={node.text} /> : node.text;
    case 'Row':
    case 'Column':
      return node.children.map((child) => <NodeView key={child.key} node={child} />);
    case 'List': {
      const across = node.direction === 'horizontal';
      const List = node.listStyle === 'ordered' ? 'ol' : 'ul';
      return (
        <List data-direction={node.direction} data-style={node.listStyle} tabIndex={across ? 0 : undefined}>
          {node.children.map((child) => (
            <li key={child.key}>
              <NodeView node={child} />
            </li>
          ))}
        </List>
      );
    }
    case 'Card':
      return <NodeView node={node.child} />;
    case 'Divider':
      return <hr aria-orientation={node.axis} />;
    case 'Icon':
      return <IconView name={node.name} />;
    case 'Image':
    case 'Video':
    case 'AudioPlayer':
      // The key ties the reader's consent to one URL.
      return <MediaView key={node.url} node={node} />;
    case 'Tabs':
      return <TabsView node={node} />;
    case 'Modal':
      return <ModalView node={node} />;
    case 'Button':
      return <ButtonView node={node} />;
    case 'TextField':
      return <TextFieldView node={node} />;
    case 'CheckBox':
      return <CheckBoxView node={node} />;
    case 'ChoicePicker':
      return <ChoicePickerView node={node} />;
    case 'Slider':
      return <SliderView node={node} />;
    case 'DateTimeInput':
      return <DateTimeView node={node} />;
    case 'Table':
      return (
        <>
          {node.title && <strong>{node.title}</strong>}
          <TableView grid={node} />
        </>
      );
    case 'Chart':
      return (
        <Suspense fallback={<CardSkeleton />}>
          <ChartView node={node} />
        </Suspense>
      );
    case 'Missing':
      return labels.missingComponent(node.id);
  }
}
