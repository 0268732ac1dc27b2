import type { LookupAddress } from 'node:dns';
import { lookup } from 'node:dns/promises';
import { isIP, type LookupFunction } from 'node:net';
import type { Agent } from 'undici';
import { addressPolicy } from './addresses.ts';

export interface GuardOptions {
  /** Private addresses and ranges that the operator lets workflows reach. */
  allow?: readonly string[];
  resolve?(hostname: string): Promise<LookupAddress[]>;
}

/** Loads undici at the first request, because that would be a sixth of the server's start. */
export interface GuardedAgent {
  dispatcher(): Promise<Agent>;
  destroy(): Promise<void>;
}

/** Checks each address as it is connected to, so neither a redirect nor a name that resolves anew gets past. */
export function guardedAgent({
  allow = [],
  resolve = (name) => lookup(name, { all: true }),
}: GuardOptions): GuardedAgent {
  const mayReach = addressPolicy(allow);
  const refusal = (hostname: string): Error =>
    new Error(`${hostname} is a private address. The operator can allow it with MORTISE_ALLOW_PRIVATE.`);

  const guardedLookup: LookupFunction = (hostname, _options, callback) => {
    resolve(hostname).then(
      (found) => {
        const allowed = found.filter(({ address }) => mayReach(address));
        callback(allowed.length > 0 ? null : refusal(hostname), allowed);
      },
      (error) => callback(error, []),
    );
  };

  async function makeAgent(): Promise<Agent> {
    const { Agent, buildConnector } = await import('undici');
    // Choosing the family makes Node ask for a list of addresses.
    const connect = buildConnector({ lookup: guardedLookup, autoSelectFamily: true });
    return new Agent({
      connect(options, callback) {
        // Node does not look an IP address up.
        if (isIP(options.hostname) && !mayReach(options.hostname)) callback(refusal(options.hostname), null);
        else connect(options, callback);
      },
    });
  }
  let agent: Promise<Agent> | undefined;
  return {
    dispatcher(): Promise<Agent> {
      agent ??= makeAgent();
      return agent;
    },
    destroy: async () => (await agent)?.destroy(),
  };
}
