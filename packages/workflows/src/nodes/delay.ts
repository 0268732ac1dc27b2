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
  check: ({ seconds, until }) =>
    seconds !== undefined && until !== undefined ? 'Give "seconds" or "until", not both.' : undefined,
  needs: ({ seconds, until }) => ((seconds ?? until) === undefined ? '"seconds" or "until"' : undefined),
  async run({ seconds = 0, until }, { now, sleep }) {
    const end = until === undefined ? now() + Math.round(seconds * 1000) : readTime(until);
    await sleep(end - now());
    return { until: new Date(end).toISOString() };
  },
};

/** Without an offset, the time would depend on the server's zone. */
function readTime(text: string): number {
  const time = /^\d{4}-\d\d-\d\dT.*(Z|[+-]\d\d:\d\d)$/.test(text) ? Date.parse(text) : Number.NaN;
  if (Number.isNaN(time)) throw new Error(`"until" cannot be "${text}". Give an ISO time with Z or an offset.`);
  return time;
}
