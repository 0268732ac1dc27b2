import { type ReactNode, use } from 'react';
import { defineMaterial } from '../definition/define-material.ts';
import { type ChartData, readChartData, summaryChartData } from '../parts/chart/chart-data.ts';
import { Pie } from '../parts/chart/pie.tsx';
import { Plot } from '../parts/chart/plot.tsx';
import { labelOf, moneyOptions, numberFormat } from '../parts/data/format.ts';
import { LoadFailure, NoData, Skeleton } from '../parts/data/load-states.tsx';
import { summaryGrants, summaryProps, useSummary } from '../parts/data/summary.ts';
import { orFault } from '../parts/or-fault.tsx';
import { PanelHeading } from '../parts/panel-heading.tsx';
import { LanguageContext, usePhrases } from '../parts/phrases.ts';
import { seriesColor } from '../parts/series-color.ts';

/** About as many as a wide chart has pixels for. */
const mostPoints = 1000;

export const chart = defineMaterial({
  name: 'Chart',
  description: "Of labels and values, or a table's field by another",
  props: {
    title: { type: 'string' },
    subtitle: { type: 'string' },
    type: { type: { oneOf: ['bar', 'line', 'area', 'pie', 'donut'] }, default: 'bar' },
    labels: { type: { listOf: 'string' } },
    values: { type: 'any', hint: '[1,2] or {Name:[1,2]}' },
    x: { type: 'string' },
    y: { type: 'string', hint: 'axis titles' },
    ...summaryProps,
    by: { type: 'string' },
    period: { type: { oneOf: ['day', 'month', 'year'] } },
  },
  children: 'text',
  grants: summaryGrants,
  Component({ root, children, ...props }): ReactNode {
    const { title, subtitle, type, x, y, table, by, measure, period } = props;
    const language = use(LanguageContext);
    const phrases = usePhrases();
    const summary = useSummary(props);
    const { measured, grouped } = summary;

    function body(): ReactNode {
      if (summary.error !== undefined) return <LoadFailure of={summary} />;
      if (summary.loading) return <Skeleton lines={7} />;
      const isRound = type === 'pie' || type === 'donut';
      const name = measured ? labelOf(measured) : phrases.count;
      const overTime = grouped?.type === 'date' || by === 'createdAt';
      const data = table
        ? summaryChartData(summary.answer?.groups ?? [], { name, measure, period, overTime }, language, phrases)
        : readChartData(props.labels, props.values, y);
      if (data.labels.length > mostPoints) {
        throw new RangeError(
          `A chart has at most ${mostPoints} labels, and this has ${data.labels.length}. Group them.`,
        );
      }
      const figures = data.series.flatMap(({ values }) => values.filter((value) => value !== null));
      if (figures.length === 0) return <NoData>{phrases.noRows}</NoData>;

      const currency = measured?.currency;
      const format = numberFormat(language, figures, { currency, mostDecimals: table ? 2 : 4 });
      if (isRound && figures.some((figure) => figure < 0))
        throw new RangeError('A pie cannot show negative figures. Use type="bar".');
      if (isRound) return <Pie {...data} hollow={type === 'donut'} format={format} />;
      const compact = new Intl.NumberFormat(language, {
        ...moneyOptions(currency),
        notation: 'compact',
        maximumSignificantDigits: 3,
      });
      return (
        <>
          <Legend {...data} y={y} />
          <Plot {...data} type={type} title={title ?? phrases.chart} format={format} formatTick={compact.format} />
          {x && <p className="m-chart-axis">{x}</p>}
          <Figures {...data} format={format} />
        </>
      );
    }

    return (
      <figure {...root} className={`${root.className} m-surface`}>
        <PanelHeading title={title} subtitle={subtitle} />
        {orFault(body)}
        <figcaption>{children}</figcaption>
      </figure>
    );
  },
  css: `
    .m-chart { position: relative; display: flex; flex-direction: column; gap: 8px; width: 100%; font-size: 13px; }
    .m-chart.m-surface { padding: 16px 20px; }
    .m-surface .m-chart { padding: 0; border: 0; background: none; box-shadow: none; }
    .m-chart > .m-panel-heading { margin-bottom: 6px; }
    .m-chart > figcaption { color: var(--m-muted); &:empty { display: none; } }
    .m-chart > :is(.m-empty, .m-skeleton) { min-height: 220px; border: 0; }
    .m-chart b { margin-inline-start: auto; padding-inline-start: 16px; color: var(--m-text); font-weight: 550; font-variant-numeric: tabular-nums; white-space: nowrap; }
    .m-chart-legend { display: flex; flex-wrap: wrap; justify-content: end; gap: 2px 14px; color: var(--m-muted); font-size: 12px; &:empty { display: none; } }
    .m-chart-legend > p { margin-inline-end: auto; }
    .m-chart-legend > span, .m-plot-tip p, .m-pie li { display: flex; align-items: center; gap: 7px; }
    .m-chart-axis { margin-top: -6px; color: var(--m-muted); font-size: 12px; text-align: center; }
    .m-plot { position: relative; color: var(--m-muted); font-size: 12px; }
    .m-plot svg { display: block; width: 100%; overflow: visible; border-radius: 4px; touch-action: pan-y; }
    .m-plot text { fill: currentColor; }
    .m-plot line { stroke: var(--m-border); }
    .m-plot-cursor { fill: var(--m-text); opacity: 0.04; }
    .m-plot-series { fill: currentColor; }
    .m-plot-series rect { rx: min(var(--m-radius), 3px); }
    .m-plot-series circle { stroke: var(--m-surface); stroke-width: 2; }
    .m-plot-line { fill: none; stroke: currentColor; stroke-width: 2; stroke-linecap: round; }
    .m-plot-area { opacity: 0.12; }
    .m-plot-labels { position: absolute; inset: auto -8px 0 0; height: 20px; overflow: clip; }
    .m-plot-labels span { position: absolute; overflow: clip; translate: -50%; text-overflow: ellipsis; white-space: nowrap; }
    .m-plot-tip { position: absolute; top: 4px; z-index: 1; padding: 7px 10px; border: 1px solid var(--m-border); border-radius: min(var(--m-radius), 8px); background: var(--m-surface); box-shadow: var(--m-shadow); pointer-events: none; }
    .m-plot-tip strong { color: var(--m-text); font-weight: 550; }
    .m-pie { display: flex; flex: 1; flex-wrap: wrap; align-items: center; align-content: center; justify-content: center; gap: 16px 32px; padding-block: 8px; }
    .m-pie svg { width: 176px; stroke: var(--m-surface); stroke-width: 1; }
    .m-pie ul { display: grid; flex: 1 1 190px; gap: 8px; max-width: 320px; padding: 0; }
    .m-pie li span { flex: none; width: 4.5ch; color: var(--m-muted); font-variant-numeric: tabular-nums; text-align: end; }
  `,
});

function Legend({ series, y }: ChartData & { y: string | undefined }): ReactNode {
  return (
    <div className="m-chart-legend">
      {y && <p>{y}</p>}
      {series.length > 1 &&
        series.map(({ name }, order) => (
          <span key={order}>
            <i className="m-swatch" style={{ color: seriesColor(order) }} />
            {name}
          </span>
        ))}
    </div>
  );
}

/** What a screen reader gets in place of the picture. */
function Figures({ labels, series, format }: ChartData & { format(figure: number): string }): ReactNode {
  return (
    <div className="m-unseen">
      <table>
        <tbody>
          <tr>
            <td />
            {series.map(({ name }, order) =>
              name ? (
                <th key={order} scope="col">
                  {name}
                </th>
              ) : (
                <td key={order} />
              ),
            )}
          </tr>
          {labels.map((label, index) => (
            <tr key={index}>
              <th scope="row">{label}</th>
              {series.map(({ values: { [index]: value = null } }, order) => (
                <td key={order}>{value !== null && format(value)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
