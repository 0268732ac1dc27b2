import type { NodeType } from '../definition/node-type.ts';

interface Settings {
  seconds?: number;
  until?: string;
}

const MOST_SECONDS = 365 * 86_400;

export const delay: NodeType<Settings, { until: string }> = {
  type: 'delay',
  title: 'Delay',
  description: 'Waits for a while, or until a time.',
  group: 'logic',
  steps: 1,
  settings: {
    seconds: { type: 'number', min: 0, max: MOST_SECONDS },
    until: { type: 'text', hint: 'such as "2030-01-31T09:00:00+08:00"' },
  },
  output: '{until}',
  check({ seconds, until }) {
    if (until === undefined) return undefined;
    if (seconds !== undefined) return 'Give "seconds" or "until", not both.';
    return until.includes('{{') ? undefined : timeFault(until);
  },
  needs: ({ seconds, until }) => ((seconds ?? until) === undefined ? '"seconds" or "until"' : undefined),
  async run({ seconds = 0, until }, { now, sleep }) {
    const fault = until !== undefined && timeFault(until);
    if (fault) throw new Error(fault);
    const end = until === undefined ? now() + Math.round(seconds * 1000) : Date.parse(until);
    await sleep(end - now());
    return { until: new Date(end).toISOString() };
  },
};

/** Without an offset, the time would depend on the server's zone. */
function timeFault(text: string): string | undefined {
  const isTime = /^\d{4}-\d\d-\d\dT.*(Z|[+-]\d\d:\d\d)$/.test(text) && !Number.isNaN(Date.parse(text));
  return isTime ? undefined : `"until" cannot be "${text}". Give an ISO time with Z or an offset.`;
}
