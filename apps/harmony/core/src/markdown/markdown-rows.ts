import { type Block, type TableRow as Cells, MarkdownStream } from '@mortise/agent/markdown';
import type { CodeRow, MarkdownRow, ProseRow, TableLine, TableRow } from '../api.js';
import { CodeLines } from './code-lines.ts';
import { toTable, toTableLine } from './table-content.ts';
import { piecesOf, toRuns } from './text-runs.ts';

type Place = Omit<MarkdownRow, 'kind'>;
type Leaf = Exclude<Block, { type: 'list' | 'quote' }>;

/** Deeper lists stop moving right, or a phone would have no room left for their text. */
const DEEPEST = 4;
const NOTHING: Block = { type: 'paragraph', content: [] };

/** The shared parser's tokens as a flat list of rows. */
export class MarkdownRows {
  private readonly stream = new MarkdownStream();
  private readonly code = new Map<string, CodeLines>();
  private readonly lines = new WeakMap<Cells, TableLine>();
  private drawn = new Map<string, { block: Leaf; growing: boolean; row: MarkdownRow }>();

  update(text: string, streaming: boolean): MarkdownRow[] {
    const leaves = flatten(this.stream.update(text, { streaming }), { key: '', indent: 0, marker: '', quoted: false });
    const before = this.drawn;
    this.drawn = new Map();
    return leaves.map(({ block, place }, index) => {
      const growing = streaming && index === leaves.length - 1 && block.type === 'code';
      const old = before.get(place.key);
      const same = old?.block === block && old.growing === growing && old.row.marker === place.marker;
      const row = same ? old.row : this.toRow(block, place, growing);
      this.drawn.set(place.key, { block, growing, row });
      return row;
    });
  }

  private toRow(block: Leaf, place: Place, growing: boolean): MarkdownRow | ProseRow | CodeRow | TableRow {
    const as = (kind: MarkdownRow['kind']): MarkdownRow => ({ ...place, kind, key: `${place.key} ${kind}` });
    switch (block.type) {
      case 'paragraph':
      case 'heading':
        return { ...as('prose'), level: 'level' in block ? block.level : 0, runs: toRuns(piecesOf(block.content)) };
      case 'code': {
        const { language, text } = block;
        const code = this.code.get(place.key) ?? new CodeLines();
        this.code.set(place.key, code);
        return { ...as('code'), language, text, lines: code.update(text, language, growing) };
      }
      case 'table': {
        const rows = block.rows.map((cells, index) => this.toLine(cells, index));
        const align = block.align.map((side) => side ?? 'left');
        return { ...as('table'), table: toTable(this.toLine(block.header, -1), rows, align) };
      }
      case 'rule':
        return as('rule');
    }
  }

  private toLine(cells: Cells, index: number): TableLine {
    const line =
      this.lines.get(cells) ??
      toTableLine(
        cells.map((cell) => piecesOf(cell)),
        index,
      );
    this.lines.set(cells, line);
    return line;
  }
}

/** A place's key is the path to it, so it also says how deep and how quoted the row is. */
function flatten(blocks: readonly Block[], outer: Place): { block: Leaf; place: Place }[] {
  return blocks.flatMap((block, index) => {
    const place = { ...outer, key: `${outer.key}/${index}`, marker: index === 0 ? outer.marker : '' };
    if (block.type === 'quote') return flatten(block.blocks, { ...place, key: `${place.key}>`, quoted: true });
    if (block.type !== 'list') return { block, place };
    return block.items.flatMap(({ checked, blocks: inner }, number) => {
      const bullet = block.start === undefined ? '•' : `${block.start + number}.`;
      return flatten(inner.length > 0 ? inner : [NOTHING], {
        ...place,
        key: `${place.key}-${number}`,
        indent: Math.min(place.indent + 1, DEEPEST),
        marker: checked === undefined ? bullet : checked ? '☑' : '☐',
      });
    });
  });
}
