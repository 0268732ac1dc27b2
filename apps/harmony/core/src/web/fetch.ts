import { host } from '../device/host.ts';
import { guardedRequest } from '../device/redirects.ts';
import { readHeaders } from '../device/response-headers.ts';

/** The part of the web's `Response` that the MCP client uses. */
export class Response {
  readonly statusText = '';
  readonly body: ReadableStream<Uint8Array>;
  readonly status: number;
  readonly ok: boolean;
  readonly headers: Headers;
  readonly url: string;

  constructor(body: ReadableStream<Uint8Array>, init: { status: number; headers: Headers; url: string }) {
    this.body = body;
    this.status = init.status;
    this.ok = init.status >= 200 && init.status < 300;
    this.headers = init.headers;
    this.url = init.url;
  }

  async text(): Promise<string> {
    const decode = host.newDecoder(false);
    let text = '';
    for await (const bytes of this.body) text += decode(bytes, true);
    return text;
  }

  async json(): Promise<unknown> {
    return JSON.parse(await this.text());
  }
}

/**
 * `fetch` for the MCP client. The device tells the status only after the body, and an event stream may never end,
 * so one counts as a 200 from its headers on. Any other response resolves when it is whole.
 */
export function fetch(address: string | URL, { method = 'GET', ...init }: RequestInit = {}): Promise<Response> {
  const { signal } = init;
  const url = String(address);
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    let headers = new Headers();
    let sink: ReadableStreamDefaultController<Uint8Array>;
    const body = new ReadableStream<Uint8Array>({
      start(controller) {
        sink = controller;
      },
      cancel: release,
    });

    function release(): void {
      signal?.removeEventListener('abort', onAbort);
      abandon();
    }

    function fail(error: unknown): void {
      release();
      sink.error(error);
      reject(error);
    }

    function onAbort(): void {
      fail(signal?.reason);
    }

    const abandon = guardedRequest(
      { method, url, headers: Object.fromEntries(new Headers(init.headers)), body: init.body?.toString() },
      {
        onHeaders(received) {
          headers = new Headers([...readHeaders(received)]);
          const streams = /^text\/event-stream/i.test(headers.get('content-type') ?? '');
          if (streams) resolve(new Response(body, { status: 200, headers, url }));
        },
        onBytes: (bytes) => sink.enqueue(bytes),
        onEnd(status) {
          release();
          sink.close();
          resolve(new Response(body, { status, headers, url }));
        },
        // A TypeError is how `fetch` says that the network failed.
        onError: (message) => fail(Object.assign(new TypeError('fetch failed'), { cause: new Error(message) })),
      },
    );
    signal?.addEventListener('abort', onAbort);
  });
}
