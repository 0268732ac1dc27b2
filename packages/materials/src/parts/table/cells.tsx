import { Check, Minus } from 'lucide-react';
import { isValidElement, type ReactNode } from 'react';
import { formatDate, numberFormat } from '../data/format.ts';
import type { Language, Phrases } from '../phrases.ts';
import { safeUrl } from '../safe-url.ts';
import { seriesColor } from '../series-color.ts';
import type { Column, TableRow } from './columns.ts';
import { isBlank } from './inline-rows.ts';

/** States whose colour people expect. Any other choice is told apart by its place among the options. */
const stateColors: [RegExp, string][] = [
  [
    /^(active|paid|done|won|approved|completed?|success|healthy|活跃|正常|已(完成|支付|付款|通过|成交))$/i,
    'var(--m-success)',
  ],
  [/^(pending|trial|waiting|in progress|at risk|medium|试用|进行中|待.+)$/i, 'var(--m-warning)'],
  [/^(failed|overdue|lost|churned|rejected|blocked|urgent|失败|紧急|已?(逾期|拒绝|流失))$/i, 'var(--m-danger)'],
  [/^(inactive|draft|closed|archived|cancell?ed|草稿|已(关闭|取消|归档))$/i, 'var(--m-muted)'],
];

const stateColor = (text: string): string | undefined => stateColors.find(([words]) => words.test(text))?.[1];

const linkPrefixes = { email: 'mailto:', tel: 'tel:', url: '' };

/** How a column draws its cells. `rows` decide its decimals and, where it has no options, its colours. */
export function cellRenderer(
  column: Column,
  rows: TableRow[],
  language: Language,
  phrases: Phrases,
): (cell: unknown) => ReactNode {
  const { type, currency } = column;
  const cells = rows.map((row) => row[column.name]);
  const figures = cells.filter((cell) => typeof cell === 'number');
  const areYears = !currency && /year|年/i.test(column.label) && figures.every((year) => /^\d{4}$/.test(String(year)));
  const format = areYears ? String : numberFormat(language, figures, { currency });
  const options = type === 'select' ? (column.options ?? [...new Set(cells.map(String))]) : [];
  const others = options.filter((option) => !stateColor(option));

  return (cell): ReactNode => {
    if (isValidElement(cell)) return cell;
    if (isBlank(cell)) return null;
    if (typeof cell === 'boolean') {
      const Shape = cell ? Check : Minus;
      return <Shape size={15} role="img" aria-label={cell ? phrases.yes : phrases.no} data-checked={cell} />;
    }
    const text = Array.isArray(cell) ? cell.join(', ') : typeof cell === 'object' ? JSON.stringify(cell) : String(cell);
    switch (type) {
      case 'select': {
        const color = stateColor(text) ?? seriesColor(others.indexOf(text));
        return (
          <span className="m-choice">
            <i className="m-swatch" style={{ color }} />
            {text}
          </span>
        );
      }
      case 'date':
        return formatDate(language, text);
      case 'email':
      case 'tel':
      case 'url':
        return <a href={safeUrl(linkPrefixes[type] + text, 'link')}>{text.replace(/^https?:\/\//, '')}</a>;
      default:
        return typeof cell === 'number' ? format(cell) : text;
    }
  };
}
