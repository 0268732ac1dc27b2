import type { DataAnswers, Grant, PageNode, Summary, TableField } from '@mortise/pages';
import type { PropDefinitions } from '../../definition/define-material.ts';
import { activeWhere, literalText, splitWhere } from './literal-props.ts';
import { type Loaded, useAnswer } from './use-answer.ts';

export const summaryProps = {
  table: { type: 'string' },
  field: { type: 'string' },
  measure: { type: { name: 'Measure', oneOf: ['sum', 'count', 'average', 'min', 'max'] } },
  where: { type: 'any' },
} as const satisfies PropDefinitions;

type SummaryProps = Partial<Summary> & { table?: string; where?: unknown };

function summaryOf({ measure, field, by, period }: SummaryProps): Summary {
  return { measure: measure ?? (field ? 'sum' : 'count'), field, by, period };
}

/** The one summary that a node shows. If code computes any part of it, the node is granted nothing. */
export function summaryGrants({ props = {} }: PageNode): Grant[] {
  const table = literalText(props.table);
  const summary = summaryOf(props as SummaryProps);
  if (!table || Object.values(summary).some((part) => part !== undefined && !literalText(part))) return [];
  const { where, computed } = splitWhere(props.where);
  if (computed.length === 0) return [{ table, verb: 'summarise', summary, where }];
  return [{ table, verb: 'summarise', summary, where, narrowBy: computed }];
}

interface LoadedSummary extends Loaded<DataAnswers['summarise']> {
  /** The field whose unit the figures are in; none for a count. */
  measured?: TableField;
  grouped?: TableField;
}

export function useSummary(props: SummaryProps): LoadedSummary {
  const { table } = props;
  const summary = summaryOf(props);
  const where = activeWhere(props.where);
  const figures = useAnswer(table ? { table, verb: 'summarise', where, ...summary } : undefined);
  const schema = useAnswer(table ? { table, verb: 'describe' } : undefined, summary);
  const find = (wanted?: string): TableField | undefined => schema.answer?.fields.find(({ name }) => name === wanted);
  return {
    ...figures,
    loading: figures.loading || schema.loading,
    measured: summary.measure === 'count' ? undefined : find(summary.field),
    grouped: find(summary.by),
  };
}
