import type { ReactNode } from 'react';
import { useText } from '../preferences/preferences.ts';

/** The time of day for today, and the date for any other. */
export function Time({ at }: { at: number }): ReactNode {
  const { locale } = useText().chatLabels;
  const date = new Date(at);
  const isToday = date.toDateString() === new Date().toDateString();
  return (
    <time dateTime={date.toISOString()} title={date.toLocaleString(locale)}>
      {date.toLocaleString(locale, isToday ? { timeStyle: 'short' } : { dateStyle: 'medium' })}
    </time>
  );
}
