import http from 'node:http';

/** The native side of `requestInStream`, over real sockets to loopback. `emit` sends an event to the request's object. */
export function requestInStream(url, { method, header, extraData, readTimeout = 60_000 }, emit, { lateHeaders }) {
  if (new URL(url).hostname !== '127.0.0.1') throw new Error(`A test tried to reach ${url}.`);
  const record = { url, header, readTimeout, destroyed: false };
  const fail = (code, message) => emit('reject', { code, message });
  // `readTimeout` limits the whole response, not a silence.
  const signal = readTimeout ? AbortSignal.timeout(readTimeout) : undefined;
  const request = http.request(url, { method, headers: header, signal, agent: false }, (response) => {
    const headers = { [`HTTP/1.1 ${response.statusCode} OK`]: '', 'set-cookie': [], ...response.headers };
    if (!lateHeaders) emit('headersReceive', headers);
    // `destroy` is noticed only when the next chunk comes.
    response.on('data', (chunk) => (record.destroyed ? request.destroy() : emit('dataReceive', [...chunk])));
    response.on('error', () => fail(2300018, 'Transferred a partial file'));
    response.on('end', () => {
      emit('dataEnd');
      emit('resolve', response.statusCode);
      if (lateHeaders) emit('headersReceive', headers);
    });
  });
  request.on('error', () => fail(2300007, "Couldn't connect to server"));
  request.end(extraData);
  return Object.assign(record, { unplug: () => request.destroy() });
}
