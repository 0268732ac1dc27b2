/** A platform that answers each request with the next body, delivered in the given pieces, and keeps the requests. */
export function cannedPlatform(...bodies) {
  const requests = [];
  const post = ({ body }, listener) => {
    const pieces = bodies[requests.push(JSON.parse(body)) - 1] ?? [
      'data: {"choices":[{"delta":{"content":"Done."}}]}\n\ndata: [DONE]\n\n',
    ];
    queueMicrotask(() => {
      for (const piece of pieces) listener.onText(piece);
      listener.onEnd({ status: 200, header: () => undefined });
    });
    return () => {};
  };
  return { requests, post };
}
