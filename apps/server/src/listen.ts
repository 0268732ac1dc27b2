import { once } from 'node:events';
import type { Server } from 'node:http';
import { type AddressInfo, isIPv4, isIPv6 } from 'node:net';
import { failedWith } from './files/system-error.ts';

export const DEFAULT_PORT = 4310;

export function isLoopback(host: string): boolean {
  return host === 'localhost' || host === '::1' || (isIPv4(host) && host.startsWith('127.'));
}

/** Answers the origin to open. With no `port`, any free one will do when the default is taken. */
export async function listen(server: Server, host: string, port: number | undefined): Promise<string> {
  try {
    await once(server.listen(port ?? DEFAULT_PORT, host), 'listening');
  } catch (error) {
    if (!failedWith(error, 'EADDRINUSE')) throw error;
    if (port === undefined) return listen(server, host, 0);
    throw new Error(`Port ${port} is in use. Choose another, or leave --port out to get a free one.`);
  }
  // A content security policy cannot name an IPv6 address.
  const name = host === '::1' || host === '::' ? 'localhost' : host === '0.0.0.0' ? '127.0.0.1' : host;
  return `http://${isIPv6(name) ? `[${name}]` : name}:${(server.address() as AddressInfo).port}`;
}
