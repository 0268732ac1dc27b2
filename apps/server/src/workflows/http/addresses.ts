import ipaddr from 'ipaddr.js';

/** The only part of IPv6 that is given out for the internet. The rest includes forms that embed an IPv4 address. */
const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3');

/** Whether an IP address is on the public internet. */
export function isPublicAddress(address: string): boolean {
  if (!ipaddr.isValid(address)) return false;
  const parsed = ipaddr.process(address);
  return parsed.range() === 'unicast' && (parsed.kind() === 'ipv4' || parsed.match(GLOBAL_IPV6));
}

/** Which addresses may be reached: public ones, and those in `allowed`, each an address or a range such as 10.0.0.0/8. */
export function addressPolicy(allowed: readonly string[]): (address: string) => boolean {
  const ranges = allowed.map((entry) => {
    const range = entry.includes('/') ? entry : `${entry}/${entry.includes(':') ? 128 : 32}`;
    if (ipaddr.isValidCIDR(range)) return ipaddr.parseCIDR(range);
    throw new Error(`"${entry}" cannot be allowed: it is neither an IP address nor a range such as 10.0.0.0/8.`);
  });
  return (address) => {
    if (!ipaddr.isValid(address)) return false;
    const parsed = ipaddr.process(address);
    return isPublicAddress(address) || ranges.some((range) => range[0].kind() === parsed.kind() && parsed.match(range));
  };
}
