import type { BusinessError } from '@kit.BasicServicesKit';
import { http } from '@kit.NetworkKit';
import type { HostListener, HostRequest } from '../dist/core';
import { toError } from './failure';

const CONNECT_TIMEOUT_MS = 30000;
/** Headers reach this thread by another queue than the body, and a short response can overtake them. */
const HEADERS_GRACE_MS = 1000;

/** Sends one request. Answers a function that abandons it. */
export function streamRequest(request: HostRequest, listener: HostListener): () => void {
  const client = http.createHttp();
  let open = true;
  let headersCame: () => void = (): void => {};
  const headers = new Promise<void>((resolve) => {
    headersCame = resolve;
  });

  // `destroy` takes effect only at the next chunk, and events that are already queued still arrive.
  const close = (): boolean => {
    const wasOpen = open;
    open = false;
    if (wasOpen) {
      client.destroy();
    }
    return wasOpen;
  };

  client.on('headersReceive', (received: Object) => {
    if (open) {
      listener.onHeaders(received);
    }
    headersCame();
  });
  client.on('dataReceive', (chunk: ArrayBuffer) => {
    if (open) {
      listener.onBytes(new Uint8Array(chunk));
    }
  });

  const options: http.HttpRequestOptions = {
    method: request.method as http.RequestMethod,
    header: request.headers,
    extraData: request.body,
    usingCache: false,
    connectTimeout: CONNECT_TIMEOUT_MS,
    // This is a deadline for the whole response, which would cut off a long answer. The core times silence.
    readTimeout: 0,
  };
  // `dataEnd` never fires on a failure, so the promise alone says how the request ended.
  const send = async (): Promise<number> => {
    const status = await client.requestInStream(request.url, options);
    const timer = setTimeout(headersCame, HEADERS_GRACE_MS);
    await headers;
    clearTimeout(timer);
    return status;
  };
  send().then((status: number) => {
    if (close()) {
      listener.onEnd(status);
    }
  }, (error: BusinessError) => {
    if (close()) {
      listener.onError(toError(error).message);
    }
  });

  return (): void => {
    close();
  };
}
