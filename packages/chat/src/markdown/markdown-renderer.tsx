import { type Alignment, type Block, type ListItem, MarkdownStream, type TableRow } from '@mortise/agent/markdown';
import { memo, type ReactNode, useState } from 'react';
import { CodeBlock } from '../code/code-block.tsx';
import { useLabels } from '../labels/labels-context.ts';
import { inGroups } from './in-groups.tsx';
import { InlineContent } from './inline-content.tsx';

/** Set `streaming` while `text` is still growing. */
export const MarkdownRenderer = memo(({ text, streaming }: { text: string; streaming?: boolean }): ReactNode => {
  const [stream] = useState(() => new MarkdownStream());
  return <div className="mortise-markdown">{inGroups(stream.update(text, { streaming }), 'div', renderBlock)}</div>;
});

function renderBlock(block: Block, index: number): ReactNode {
  return <BlockView key={index} block={block} />;
}

const BlockView = memo(({ block }: { block: Block }): ReactNode => {
  switch (block.type) {
    case 'paragraph':
      return (
        <p>
          <InlineContent content={block.content} />
        </p>
      );
    case 'heading': {
      const Heading = `h${block.level}` as 'h1';
      return (
        <Heading>
          <InlineContent content={block.content} />
        </Heading>
      );
    }
    case 'code':
      return <CodeBlock language={block.language} text={block.text} />;
    case 'quote':
      return <blockquote>{block.blocks.map(renderBlock)}</blockquote>;
    case 'list': {
      const items = block.items.map((item, index) => <Item key={index} item={item} />);
      return block.start === undefined ? <ul>{items}</ul> : <ol start={block.start}>{items}</ol>;
    }
    case 'table':
      return (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        <div className="mortise-table" tabIndex={0}>
          <table>
            <thead>
              <Row cells={block.header} align={block.align} cell="th" />
            </thead>
            <tbody>
              {block.rows.map((cells, index) => (
                <Row key={index} cells={cells} align={block.align} cell="td" />
              ))}
            </tbody>
          </table>
        </div>
      );
    case 'rule':
      return <hr />;
  }
});

const Item = memo(
  ({ item }: { item: ListItem }): ReactNode => (
    <li>
      {item.checked !== undefined && <Checkbox checked={item.checked} />}
      {item.blocks.map(renderBlock)}
    </li>
  ),
);

function Checkbox({ checked }: { checked: boolean }): ReactNode {
  return <input type="checkbox" aria-label={useLabels().status.completed} checked={checked} disabled />;
}

const Row = memo(
  ({ cells, align, cell: Cell }: { cells: TableRow; align: Alignment[]; cell: 'th' | 'td' }): ReactNode => (
    <tr>
      {cells.map((content, index) => (
        <Cell key={index} style={{ textAlign: align[index] ?? undefined }}>
          <InlineContent content={content} />
        </Cell>
      ))}
    </tr>
  ),
);
