import type { NodeOf } from '@mortise/agent/cards';
import {
  ArcElement,
  BarController,
  BarElement,
  CategoryScale,
  Chart,
  type ChartConfiguration,
  DoughnutController,
  Legend,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  Tooltip,
} from 'chart.js';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { useCardLabels } from '../card-labels.ts';
import { type Theme, useTheme } from '../use-theme.tsx';
import { useCard } from './card-context.ts';
import { TableView } from './table-view.tsx';

Chart.register(
  ArcElement,
  BarController,
  BarElement,
  CategoryScale,
  DoughnutController,
  Legend,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  Tooltip,
);

/** After the theme's accent. Each has a contrast of 3 or more on both the light and the dark card. */
const PALETTE = ['#17a08f', '#cf7d14', '#d9588f', '#3b95d9', '#779c2b', '#a674dc', '#85858f'];

/** A canvas says nothing to a screen reader, so the same data is a press away as a table. */
export function ChartView({ node }: { node: NodeOf<'Chart'> }): ReactNode {
  const labels = useCardLabels();
  const [asTable, setAsTable] = useState(false);
  const isEmpty = node.rows.length === 0;
  return (
    <>
      <div className="mortise-a2ui-chart-title">
        <strong>{node.title}</strong>
        {!isEmpty && (
          <button type="button" onClick={() => setAsTable(!asTable)}>
            {asTable ? labels.showChart : labels.showData}
          </button>
        )}
      </div>
      {asTable || isEmpty ? <TableView grid={node} /> : <Plot node={node} label={node.title || labels.chart} />}
    </>
  );
}

function Plot({ node, label }: { node: NodeOf<'Chart'>; label: string }): ReactNode {
  const { locale } = useCard();
  const { theme, probe } = useTheme();
  const canvas = useRef<HTMLCanvasElement>(null);
  // Every keystroke in the card makes new nodes, so the chart is redrawn only when their content differs.
  const configuration = theme && JSON.stringify(configure(node, theme, locale));

  useEffect(() => {
    const chart = canvas.current && configuration ? new Chart(canvas.current, JSON.parse(configuration)) : undefined;
    return () => chart?.destroy();
  }, [configuration]);
  return (
    <div className="mortise-a2ui-plot">
      {probe}
      <canvas ref={canvas} role="img" aria-label={label} />
    </div>
  );
}

function configure({ variant, columns, rows }: NodeOf<'Chart'>, theme: Theme, locale: string): ChartConfiguration {
  const isPie = variant === 'pie';
  const colorOf = (index: number): string | undefined => [theme.accent, ...PALETTE][index % (PALETTE.length + 1)];
  const text = { color: theme['text-muted'], font: { family: theme.font, size: 11 } };
  const datasets = columns.slice(1).map(({ label }, index) => ({
    label,
    data: rows.map((row) => (row[index + 1] === '' ? null : Number(row[index + 1]))),
    backgroundColor: isPie ? rows.map((_, slice) => colorOf(slice)) : colorOf(index),
    borderColor: isPie ? theme.raised : colorOf(index),
    borderWidth: variant === 'bar' ? 0 : 2,
    borderRadius: 3,
    maxBarThickness: 32,
    pointRadius: rows.length > 24 ? 0 : 2,
  }));
  const scales = {
    x: { grid: { display: false }, border: { color: theme.border }, ticks: { ...text, autoSkipPadding: 8 } },
    y: {
      grid: { color: theme.border, drawTicks: false },
      border: { display: false },
      ticks: { ...text, maxTicksLimit: 5, padding: 8 },
    },
  };
  const legend = {
    display: isPie || datasets.length > 1,
    position: isPie ? 'right' : 'bottom',
    labels: { ...text, usePointStyle: true, boxWidth: 7, boxHeight: 7 },
  };
  return {
    type: isPie ? 'doughnut' : variant,
    data: { labels: rows.map(([name]) => String(name)), datasets },
    options: {
      locale,
      animation: false,
      maintainAspectRatio: false,
      plugins: { legend },
      ...(isPie ? { cutout: '60%' } : { scales, interaction: { mode: 'index', intersect: false } }),
    },
  } as ChartConfiguration;
}
