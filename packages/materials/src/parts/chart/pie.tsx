import { arc, type PieArcDatum, pie } from 'd3-shape';
import type { ReactNode } from 'react';
import { seriesColor } from '../series-color.ts';
import type { ChartData } from './chart-data.ts';

interface PieProps extends ChartData {
  hollow: boolean;
  format(figure: number): string;
}

/** The shares of the first series. Its legend gives every figure, so nothing is told by colour alone. */
export function Pie({ hollow, labels, series, format }: PieProps): ReactNode {
  const values = series[0]?.values.map((value) => value ?? 0) ?? [];
  const total = values.reduce((sum, value) => sum + value, 0);
  const shape = arc<PieArcDatum<number>>()
    .innerRadius(hollow ? 33 : 0)
    .outerRadius(50)
    .cornerRadius(1.5);
  return (
    <div className="m-pie">
      <svg viewBox="-50 -50 100 100" aria-hidden>
        {pie<number>()
          .sort(null)
          .sortValues(null)(values)
          .map((slice, index) => (
            <path key={index} d={shape(slice) ?? ''} style={{ fill: seriesColor(index) }} />
          ))}
      </svg>
      <ul>
        {values.map((value, index) => (
          <li key={index}>
            <i className="m-swatch" style={{ color: seriesColor(index) }} />
            {labels[index]}
            <b>{format(value)}</b>
            {total !== 100 && total > 0 && <span>{Math.round((value / total) * 100)}%</span>}
          </li>
        ))}
      </ul>
    </div>
  );
}
