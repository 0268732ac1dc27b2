import { Cron } from 'croner';
import type { NodeType } from '../definition/node-type.ts';

export interface Schedule {
  cron: string;
  timeZone: string;
}

/** The first time after `after` at which a schedule fires, in milliseconds since the epoch. */
export function nextTick({ cron, timeZone }: Schedule, after: number): number | undefined {
  return new Cron(cron, { timezone: timeZone }).nextRun(new Date(after))?.getTime();
}

function fires(schedule: Schedule): boolean {
  try {
    return nextTick(schedule, Date.now()) !== undefined;
  } catch {
    return false;
  }
}

export const schedule: NodeType<Schedule, { at: string }> = {
  type: 'schedule',
  title: 'Schedule',
  description: 'Starts at set times.',
  group: 'trigger',
  settings: {
    cron: { type: 'text', required: true, fixed: true, hint: 'five fields, such as "0 9 * * 1-5"' },
    timeZone: { type: 'text', required: true, fixed: true, hint: 'such as "Asia/Shanghai"' },
  },
  output: '{at}',
  check({ cron, timeZone }) {
    if (!fires({ cron: '0 0 * * *', timeZone }) || !timeZone) {
      return `"timeZone" cannot be "${timeZone}". Use an IANA name, such as Europe/Paris.`;
    }
    if (cron.trim().split(/\s+/).length === 5 && fires({ cron, timeZone })) return undefined;
    return `"cron" cannot be "${cron}". Give a minute, hour, day, month and weekday that occur, such as "0 9 * * 1-5".`;
  },
  run: (_settings, { now }) => ({ at: new Date(now()).toISOString() }),
};
