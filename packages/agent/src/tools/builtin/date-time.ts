import type { Tool } from '../tool.ts';

export const dateTime: Tool<{ timeZone?: string }> = {
  name: 'get_date_time',
  description: 'The current date and time, locally or in an IANA time zone.',
  inputSchema: { type: 'object', properties: { timeZone: { type: 'string' } } },
  annotations: { readOnlyHint: true },
  callback({ timeZone }): string {
    const now = new Date();
    const format = new Intl.DateTimeFormat('en-GB', {
      timeZone: timeZone || undefined,
      dateStyle: 'full',
      timeStyle: 'long',
    });
    return `${format.format(now)} (${format.resolvedOptions().timeZone}; ${now.toISOString()})`;
  },
};
