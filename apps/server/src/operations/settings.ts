import { LOG_LEVELS, type LogLevel } from './log.ts';

export interface Limits {
  /** For one caller, in one process. */
  requestsPerMinute: number;
  /** How many stand in front, and add to X-Forwarded-For. */
  proxies?: number;
  /** Of the agent, in one process. */
  runsAtOnce: number;
  /** For each workspace that has no cap of its own. */
  tokensPerMonth?: number;
  /** How long runs may go on after SIGTERM. */
  drainSeconds: number;
}

export function limitsFrom(environment: NodeJS.ProcessEnv): Limits {
  function count(name: string, least: number, most = Number.MAX_SAFE_INTEGER): number | undefined {
    const given = environment[name]?.trim();
    if (!given) return undefined;
    if (/^\d+$/.test(given) && Number(given) >= least && Number(given) <= most) return Number(given);
    const range = most === Number.MAX_SAFE_INTEGER ? `${least} or more` : `${least} to ${most}`;
    throw new Error(`${name} cannot be "${given}". Give a whole number in plain digits, ${range}.`);
  }
  return {
    requestsPerMinute: count('MORTISE_REQUESTS_PER_MINUTE', 1) ?? 30_000,
    proxies: count('MORTISE_PROXIES', 0, 10),
    runsAtOnce: count('MORTISE_RUNS_AT_ONCE', 1) ?? 2000,
    tokensPerMonth: count('MORTISE_TOKENS_PER_MONTH', 0),
    drainSeconds: count('MORTISE_DRAIN_SECONDS', 0, 3600) ?? 5,
  };
}

export function logLevelFrom({ MORTISE_LOG_LEVEL: given }: NodeJS.ProcessEnv): LogLevel | undefined {
  const level = LOG_LEVELS.find((known) => known === given?.trim().toLowerCase());
  if (level || !given) return level;
  throw new Error(`MORTISE_LOG_LEVEL cannot be "${given}". Choose from ${LOG_LEVELS.join(', ')}.`);
}
