import { once } from 'node:events';
import { createServer } from 'node:http';

/** A model hub on loopback. Like the real one, it redirects to the file. Change its fields to make it misbehave. */
export async function serveHub(content) {
  const hub = {
    content,
    etag: '"first"',
    status: undefined,
    type: 'application/octet-stream',
    honoursRanges: true,
    /** After this many bytes of a body the hub takes an action: { after, action: 'cut' | 'hang' }. */
    fault: undefined,
    requests: [],
    url: '',
    close() {
      server.closeAllConnections();
      server.close();
    },
  };

  const server = createServer((request, response) => {
    if (request.url !== '/stored') {
      hub.requests.push({ path: request.url, ...request.headers });
      return response.writeHead(hub.status ?? 302, { location: '/stored' }).end();
    }
    const size = hub.content.length;
    const [, first = 0, last] = (hub.honoursRanges && /(\d+)-(\d*)/.exec(request.headers.range)) || [];
    const body = hub.content.subarray(Number(first), last ? Number(last) + 1 : size);
    response.writeHead(hub.honoursRanges ? 206 : 200, {
      etag: hub.etag,
      'content-type': hub.type,
      'content-length': body.length,
      ...(hub.honoursRanges && { 'content-range': `bytes ${first}-${last || size - 1}/${size}` }),
    });
    const { fault } = hub;
    if (!fault || last || body.length <= fault.after) return response.end(body);
    response.write(body.subarray(0, fault.after), () => fault.action === 'cut' && response.socket?.end());
  });

  await once(server.listen(0, '127.0.0.1'), 'listening');
  hub.url = `http://127.0.0.1:${server.address().port}`;
  return hub;
}
