import type { Agent, ClientRequest, IncomingMessage } from 'node:http';
import type { HttpListener, HttpRequest, Platform } from './platform.ts';

// Built-in modules are loaded on demand: importing `node:http` as an ES module also loads all of `fetch`.
const builtin = process.getBuiltinModule;

const PROXY_VARIABLES = ['https_proxy', 'HTTPS_PROXY', 'http_proxy', 'HTTP_PROXY', 'all_proxy', 'ALL_PROXY'];
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

function mayNeedProxy(url: URL): boolean {
  return !LOOPBACK.test(url.hostname) && PROXY_VARIABLES.some((name) => process.env[name]);
}

function relay(response: IncomingMessage, listener: HttpListener): void {
  response.setEncoding('utf8');
  response.on('data', listener.onText);
  response.on('error', listener.onError);
  response.on('end', () =>
    listener.onEnd({ status: response.statusCode ?? 0, header: (name) => response.headers[name]?.toString() }),
  );
}

export const platform: Platform = {
  post({ url, headers, body }: HttpRequest, listener: HttpListener): () => void {
    const target = new URL(url);
    let request: ClientRequest | undefined;
    let abandoned = false;

    // Without a proxy this uses Node's global agent, which keeps connections alive.
    function send(agent?: Agent): void {
      if (abandoned) return;
      const client = target.protocol === 'https:' ? builtin('node:https') : builtin('node:http');
      request = client.request(target, { method: 'POST', headers, agent }, (response) => relay(response, listener));
      request.on('error', listener.onError).end(body);
    }

    if (mayNeedProxy(target)) {
      import('./node-proxy.ts').then(({ proxyAgentFor }) => send(proxyAgentFor(target))).catch(listener.onError);
    } else {
      send();
    }
    return () => {
      abandoned = true;
      request?.destroy();
    };
  },

  // No host or user name: whatever is here goes to the model's provider.
  deviceInfo(): Record<string, unknown> {
    const os = builtin('node:os');
    return {
      platform: `Node ${process.version}`,
      system: `${os.type()} ${os.release()}`,
      architecture: os.arch(),
      processors: os.availableParallelism(),
      memoryGigabytes: Math.round(os.totalmem() / 2 ** 30),
    };
  },
};
