/** A date alone, or a time alone, is local. `new Date` would take the first for UTC, a day early in the Americas. */
export function toDate(value: unknown): Date | undefined {
  if (typeof value !== 'string' && typeof value !== 'number') return undefined;
  const date = new Date(
    typeof value === 'string'
      ? value.replace(/^\d{4}-\d\d-\d\d$/, '$&T00:00').replace(/^\d\d:\d\d/, '1970-01-01T$&')
      : value,
  );
  return Number.isNaN(date.getTime()) ? undefined : date;
}

/** Formats in local time with the Unicode date symbols that A2UI lists. */
export function formatDate(date: Date, pattern: string, locale: string): string {
  return pattern.replace(/'([^']*)'|([yYMdEhHmsa])\2*/g, (symbols, quoted: string | undefined) => {
    if (quoted !== undefined) return quoted || "'";
    const padded = (number: number): string => String(number).padStart(symbols.length, '0');
    const width = symbols.length > 3 ? 'long' : 'short';
    switch (symbols[0]) {
      case 'M':
        return symbols.length < 3 ? padded(date.getMonth() + 1) : date.toLocaleDateString(locale, { month: width });
      case 'd':
        return padded(date.getDate());
      case 'E':
        return date.toLocaleDateString(locale, { weekday: width });
      case 'h':
        return padded(date.getHours() % 12 || 12);
      case 'H':
        return padded(date.getHours());
      case 'm':
        return padded(date.getMinutes());
      case 's':
        return padded(date.getSeconds());
      case 'a': {
        const parts = new Intl.DateTimeFormat(locale, { hour: 'numeric', hour12: true }).formatToParts(date);
        return parts.find(({ type }) => type === 'dayPeriod')?.value ?? '';
      }
      default:
        return padded(symbols.length === 2 ? date.getFullYear() % 100 : date.getFullYear());
    }
  });
}
