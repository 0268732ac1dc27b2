import { scaleLinear } from 'd3-scale';
import { area, curveMonotoneX, line } from 'd3-shape';
import { type KeyboardEvent, type PointerEvent, type ReactNode, useLayoutEffect, useRef, useState } from 'react';
import { seriesColor } from '../series-color.ts';
import type { ChartData, Series } from './chart-data.ts';

interface PlotProps extends ChartData {
  type: 'bar' | 'line' | 'area';
  title: string;
  format(figure: number): string;
  formatTick(figure: number): string;
}

const height = 220;
const margin = { top: 10, bottom: 26 };

/** Roughly, at the axes' font size. */
function textWidth(text: string): number {
  return Array.from(text).reduce((width, character) => width + (character > '\u2e7f' ? 12 : 6.8), 0);
}

/** Bars, lines or areas on one pair of axes. The pointer and the arrow keys bring up each label's figures. */
export function Plot({ type, title, labels, series, format, formatTick }: PlotProps): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(560);
  const [active, setActive] = useState<number>();
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => entry?.contentRect.width && setWidth(entry.contentRect.width));
    if (box.current) observer.observe(box.current);
    return (): void => observer.disconnect();
  }, []);

  const figures = series.flatMap(({ values }) => values.filter((value) => value !== null));
  const [low, high] = [Math.min(0, ...figures), Math.max(0, ...figures)];
  const y = scaleLinear([low, low === high ? 1 : high], [height - margin.bottom, margin.top]).nice(4);
  const ticks = y.ticks(4).filter((tick) => Number.isInteger(tick) || !figures.every(Number.isInteger));
  const left = Math.max(...ticks.map((tick) => textWidth(formatTick(tick)))) + 16;
  const step = Math.max(1, width - left) / labels.length;
  const x = (index: number): number => left + step * (index + 0.5);
  // Dates, and many labels, are thinned out. A few are all shown, cut short if need be, since each may be a name.
  const labelWidth = Math.min(110, Math.max(...labels.map(textWidth)) + 12);
  const every =
    labels.length <= 8 && step >= 40 && !labels.every((label) => /\d/.test(label)) ? 1 : Math.ceil(labelWidth / step);

  function marks({ values }: Series, order: number): ReactNode {
    if (type === 'bar') {
      const thickness = Math.min(44, (step * 0.7) / series.length);
      const gap = series.length > 1 && thickness > 6 ? 2 : 0;
      return values.map((value, index) => (
        <rect
          key={index}
          x={x(index) + thickness * (order - series.length / 2) + gap / 2}
          y={y(Math.max(0, value ?? 0))}
          width={thickness - gap}
          height={Math.abs(y(value ?? 0) - y(0))}
        />
      ));
    }
    const defined = (value: number | null): boolean => value !== null;
    const across = (_: unknown, index: number): number => x(index);
    const up = (value: number | null): number => y(value ?? 0);
    const isAlone = (index: number): boolean => (values[index - 1] ?? values[index + 1] ?? null) === null;
    return (
      <>
        {type === 'area' && (
          <path
            className="m-plot-area"
            d={area(across, y(0), up).defined(defined).curve(curveMonotoneX)(values) ?? ''}
          />
        )}
        <path className="m-plot-line" d={line(across, up).defined(defined).curve(curveMonotoneX)(values) ?? ''} />
        {values.map(
          (value, index) =>
            value !== null &&
            (index === active || isAlone(index)) && <circle key={index} cx={x(index)} cy={y(value)} r={4} />,
        )}
      </>
    );
  }

  const activate = (index: number): void => setActive(Math.min(labels.length - 1, Math.max(0, index)));
  function onPointer({ clientX, currentTarget }: PointerEvent): void {
    activate(Math.floor((clientX - currentTarget.getBoundingClientRect().left - left) / step));
  }
  function onKeyDown(event: KeyboardEvent): void {
    const from = active ?? -1;
    const to = { ArrowLeft: from - 1, ArrowRight: from + 1, Home: 0, End: labels.length }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    activate(to);
  }

  return (
    <div ref={box} className="m-plot">
      <svg
        role="img"
        aria-label={title}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys step through the figures.
        tabIndex={0}
        height={height}
        onPointerMove={onPointer}
        onPointerDown={onPointer}
        onPointerLeave={({ pointerType }) => pointerType === 'touch' || setActive(undefined)}
        onKeyDown={onKeyDown}
        onBlur={() => setActive(undefined)}
      >
        {active !== undefined && (
          <rect className="m-plot-cursor" x={x(active) - step / 2} y={0} width={step} height={height - margin.bottom} />
        )}
        {ticks.map((tick) => (
          <g key={tick} transform={`translate(0 ${Math.round(y(tick)) + 0.5})`}>
            <line x1={left} x2={width} />
            <text x={left - 10} dy="0.35em" textAnchor="end">
              {formatTick(tick)}
            </text>
          </g>
        ))}
        {series.map((one, order) => (
          <g key={order} className="m-plot-series" style={{ color: seriesColor(order) }}>
            {marks(one, order)}
          </g>
        ))}
      </svg>
      <div className="m-plot-labels" aria-hidden>
        {labels.map((label, index) => {
          const room = step * every;
          const isShown =
            index % every === Math.floor((every - 1) / 2) &&
            x(index) + Math.min(room, textWidth(label)) / 2 <= width + 8;
          return (
            isShown && (
              <span key={index} style={{ left: x(index), maxWidth: room - 4 }}>
                {label}
              </span>
            )
          );
        })}
      </div>
      {active !== undefined && (
        <div
          className="m-plot-tip"
          style={x(active) < width / 2 ? { left: x(active) + 14 } : { right: width - x(active) + 14 }}
        >
          <strong>{labels[active]}</strong>
          {series.map(({ name, values: { [active]: value = null } }, order) => (
            <p key={order}>
              <i className="m-swatch" style={{ color: seriesColor(order) }} />
              {name}
              <b>{value === null ? '—' : format(value)}</b>
            </p>
          ))}
        </div>
      )}
    </div>
  );
}
