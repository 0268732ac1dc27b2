import type { RunSummary } from '@mortise/server/workflows';
import type { ReactNode } from 'react';
import { useText } from '../../preferences/preferences.ts';
import { useWorkflowText } from '../text/use-text.ts';

const UNITS = { day: 86_400_000, hour: 3_600_000, minute: 60_000, second: 1000 };

/** How a run stands, and once it has ended, how long it took. */
export function Duration({ run: { status, startedAt, endedAt } }: { run: RunSummary }): ReactNode {
  const [text, { locale }] = [useWorkflowText(), useText().chatLabels];
  if (endedAt === null) return text.statuses[status];
  const ms = endedAt - startedAt;
  const [unit, size] = Object.entries(UNITS).find(([, length]) => ms >= length) ?? ['millisecond', 1];
  return `${text.statuses[status]} · ${(ms / size).toLocaleString(locale, { style: 'unit', unit, maximumFractionDigits: 1 })}`;
}
