import { type BuiltServer, startServer } from '../built-server.ts';
import { median } from '../median.ts';

const SIZES = [100, 10_000];
const ROUNDS = 100;
const AT_ONCE = 16;
/** The same for both sizes, so that both answers are as long. */
const LIMIT = 'limit=50';

/** Two servers are asked in turn, so that warmth and the machine's mood are the same for both. */
export async function measureLists(): Promise<string> {
  const servers = await Promise.all(SIZES.map(() => startServer({ MORTISE_REQUESTS_PER_MINUTE: '1000000' })));
  try {
    const lists = await Promise.all(servers.map((server, index) => fill(server, SIZES[index] as number)));
    const lines = [`| pages, and conversations; ms, median of ${ROUNDS} | ${SIZES.join(' | ')} |`, '|---|---|---|'];
    for (const name of Object.keys(lists[0] ?? {})) {
      const times = servers.map((): number[] => []);
      for (let round = 0; round < ROUNDS; round++) {
        for (const [index, server] of servers.entries()) {
          const started = performance.now();
          await server.call(lists[index]?.[name] as string);
          times[index]?.push(performance.now() - started);
        }
      }
      lines.push(`| ${name} | ${times.map((ofOne) => median(ofOne).toFixed(2)).join(' | ')} |`);
    }
    return lines.join('\n');
  } finally {
    await Promise.all(servers.map((server) => server.close()));
  }
}

/** Makes `size` pages, each with its conversation, and as many conversations with no page. Answers the lists to time. */
async function fill(server: BuiltServer, size: number): Promise<Record<string, string>> {
  // A conversation is listed once it has a title.
  const name = (id: string, title: string): Promise<string> => server.call(`/conversations/${id}`, { title }, 'PATCH');
  const oldest = JSON.parse(await server.call('/pages', { name: 'The oldest' }));
  await name(oldest.conversationId, 'About the oldest');
  let made = 0;
  const makers = Array.from({ length: AT_ONCE }, async () => {
    while (made < size) {
      const title = `Number ${made++}`;
      await server.addPage(title);
      await name(JSON.parse(await server.call('/conversations', {})).id, title);
    }
  });
  await Promise.all(makers);

  async function lastOf(list: string): Promise<string> {
    let cursor = '';
    for (let left = size - 50; left > 0; left -= 1000) {
      cursor = `&cursor=${JSON.parse(await server.call(`/${list}?limit=${Math.min(left, 1000)}${cursor}`)).next}`;
    }
    return `/${list}?${LIMIT}${cursor}`;
  }
  return {
    'the newest 50 pages': `/pages?${LIMIT}`,
    'the oldest 50 pages': await lastOf('pages'),
    'the newest 50 conversations': `/conversations?${LIMIT}`,
    'the oldest 50 conversations': await lastOf('conversations'),
    "one page's conversations": `/conversations?${LIMIT}&pageId=${oldest.id}`,
  };
}
