import type { TableContent, TableLine } from '../api.js';
import { type Piece, toLine } from './text-runs.ts';

/** Widths settle after this many rows, so a long table stops shifting as it streams in. */
const MEASURED_ROWS = 12;
const VP_PER_LETTER = 8;
const PADDING = 24;
const NARROWEST = 56;
const WIDEST = 240;

export function toTableLine(pieces: readonly Piece[][], index: number): TableLine {
  const cells = pieces.map(toLine);
  return { id: `${index} ${cells.map(({ id }) => id).join()}`, cells };
}

/** Every column gets a width of its own: inside a sideways scroll, ArkUI has no room to share out. */
export function toTable(header: TableLine, rows: TableLine[], align: string[]): TableContent {
  const measured = [header, ...rows.slice(0, MEASURED_ROWS)];
  const widths = header.cells.map((_, column) => {
    const texts = measured.map(({ cells }) => cells[column]?.runs.map(({ text }) => text).join('') ?? '');
    const letters = Math.max(...texts.map((text) => text.replace(/[\u2e80-\uffff]/g, '  ').length));
    return Math.min(WIDEST, Math.max(NARROWEST, letters * VP_PER_LETTER + PADDING));
  });
  return { widths, align, header, rows };
}
