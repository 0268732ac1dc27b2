import { formatDate, type NodeOf, toDate } from '@mortise/agent/cards';

const PATTERNS = { date: 'yyyy-MM-dd', time: 'HH:mm', 'datetime-local': "yyyy-MM-dd'T'HH:mm" };

/** Text with no marks is drawn as it is, which keeps "4." and "- 5" from turning into lists. A button holds no link. */
export function isMarkdown(text: string, inButton: boolean): boolean {
  return /[*_`~[\\\n]|^#+ |^> |https?:/.test(text) && !(inButton && /https?:|\]\(/.test(text));
}

export function rangeOf(slider: NodeOf<'Slider'>): Record<'min' | 'max' | 'step' | 'value', number> {
  const { min = 0, max = 100, value = min, steps } = slider;
  const isWhole = max - min > 1 && [min, max, value].every(Number.isInteger);
  return { min, max, value, step: steps ? (max - min) / steps : isWhole ? 1 : (max - min) / 100 };
}

export function pickerOf({ enableDate, enableTime }: NodeOf<'DateTimeInput'>): keyof typeof PATTERNS {
  return enableTime ? (enableDate ? 'datetime-local' : 'time') : 'date';
}

/** A moment as the field's picker holds it, in local time. Empty if it is none. */
export function localMoment(field: NodeOf<'DateTimeInput'>, moment: string | number): string {
  const date = toDate(moment);
  return date ? formatDate(date, PATTERNS[pickerOf(field)], 'en') : '';
}

/** The field's value for what its picker holds. */
export function pickedMoment(field: NodeOf<'DateTimeInput'>, local: string): string {
  return pickerOf(field) === 'datetime-local' && local ? withOffset(local) : local;
}

/** The model needs both the time that the person chose and where in the world that is. */
function withOffset(local: string): string {
  const minutes = -Math.trunc(new Date(local).getTimezoneOffset());
  const [hours, rest] = [Math.trunc(minutes / 60), minutes % 60].map((part) => String(Math.abs(part)).padStart(2, '0'));
  return `${local}:00${minutes < 0 ? '-' : '+'}${hours}:${rest}`;
}
