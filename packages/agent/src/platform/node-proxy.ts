import type { Agent } from 'node:http';
import { HttpProxyAgent } from 'http-proxy-agent';
import { HttpsProxyAgent } from 'https-proxy-agent';
import { getProxyForUrl } from 'proxy-from-env';

const agents = new Map<string, Agent>();

/** The agent that HTTPS_PROXY, HTTP_PROXY, ALL_PROXY and NO_PROXY call for, if any. */
export function proxyAgentFor(target: URL): Agent | undefined {
  const proxy = getProxyForUrl(target.href);
  if (!proxy) return undefined;
  if (!/^https?:/.test(proxy)) throw new Error('only http:// and https:// proxies are supported');

  const key = `${target.protocol} ${proxy}`;
  const ProxyAgent = target.protocol === 'https:' ? HttpsProxyAgent : HttpProxyAgent;
  const agent = agents.get(key) ?? new ProxyAgent(proxy, { keepAlive: true });
  agents.set(key, agent);
  return agent;
}
