import type { NodeOf } from '@mortise/agent/cards';
import type { BarPart, CardPart, TablePart } from '../api.js';
import { cardLabels } from '../language.ts';
import { toTable, toTableLine } from '../markdown/table-content.ts';
import { part, stack, text } from './parts.ts';

type Grid = NodeOf<'Table' | 'Chart'>;

/** A chart with more values than this is drawn as a table. */
const MOST_BARS = 60;

export function gridParts(node: Grid): CardPart {
  const { key, title, rows, columns } = node;
  const charted = node.type === 'Chart' && rows.length * (columns.length - 1) <= MOST_BARS;
  return stack(key, [
    title !== '' && text(key, title, { tone: 'strong' }),
    ...(rows.length === 0
      ? [text('empty', cardLabels.noRows, { tone: 'muted' })]
      : charted
        ? bars(node)
        : [table(node)]),
  ]);
}

function table({ key, title, rows, columns }: Grid): TablePart {
  const [header, ...lines] = [columns.map(({ label }) => label), ...rows].map((cells, index) =>
    toTableLine(
      cells.map((cell) => [{ text: String(cell) }]),
      index,
    ),
  );
  const align = columns.map(({ numeric }) => (numeric ? 'right' : 'left'));
  return { ...part('table', key, title), table: toTable(header ?? toTableLine([], 0), lines, align) };
}

/** Labelled bars fit a narrow screen, whichever variant the chart asks for. */
function bars({ rows, columns }: Grid): BarPart[] {
  const points = rows.flatMap(([name, ...values]) =>
    values.map((value, series) => ({
      name: values.length > 1 ? `${name} · ${columns[series + 1]?.label}` : String(name),
      value,
      size: Math.abs(Number(value)) || 0,
    })),
  );
  const largest = Math.max(...points.map(({ size }) => size)) || 1;
  return points.map(({ name, value, size }, index) => ({
    ...part('bar', String(index), name),
    text: String(value),
    share: size / largest,
  }));
}
