import { getConnInfo } from '@hono/node-server/conninfo';
import type { Context } from 'hono';
import ipaddr from 'ipaddr.js';

export function peerAddress(context: Context): string {
  return networkOf(getConnInfo(context).remote.address ?? '') ?? '';
}

/** Each proxy appends the address that called it. What stands before those entries, the client may have written. */
export function forwardedAddress(context: Context, proxies: number): string | undefined {
  const entry = proxies > 0 && context.req.header('x-forwarded-for')?.split(',').at(-proxies)?.trim();
  // Some load balancers add the client's port.
  return entry ? networkOf(entry.replace(/^(?:\[(.+)\]|([\d.]+))(?::\d+)?$/, '$1$2')) : undefined;
}

/** One IPv6 subscriber has a whole /64 to choose from. */
function networkOf(address: string): string | undefined {
  if (!ipaddr.isValid(address)) return undefined;
  return ipaddr.process(address).toByteArray().slice(0, 8).join('.');
}
