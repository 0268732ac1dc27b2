import type { Platform } from '@mortise/agent';
import { host } from './host.ts';
import { guardedRequest } from './redirects.ts';
import { readHeaders } from './response-headers.ts';

export const platform: Platform = {
  post(request, listener) {
    const decode = host.newDecoder(false);
    let headers = new Map<string, string>();
    return guardedRequest(
      { ...request, method: 'POST' },
      {
        onHeaders(received) {
          headers = readHeaders(received);
          // The device has already followed the redirect that left this behind.
          headers.delete('location');
        },
        onBytes: (bytes) => listener.onText(decode(bytes, true)),
        onEnd: (status) => listener.onEnd({ status, header: (name) => headers.get(name) }),
        onError: (message) => listener.onError(new Error(message)),
      },
    );
  },
  deviceInfo: () => host.deviceInfo(),
};
