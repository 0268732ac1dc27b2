import { once } from 'node:events';
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { type BuiltServer, startServer, TOKEN } from '../built-server.ts';
import { serveTickingModel, type TickingModel, TOKEN_TEXT, TOKENS_PER_SECOND } from './ticking-model.ts';

const CONVERSATIONS = Number(process.env.BENCH_CONVERSATIONS ?? 1000);
/** Messages are sent evenly over this time, so all the replies stream together for the difference. */
const RAMP_SECONDS = 10;
const REPLY_SECONDS = 20;
const TOKENS = REPLY_SECONDS * TOKENS_PER_SECOND;
const DELTA = /"type":"text","text":"(\w*)"/g;

/** The time from the model's sending a token to a reader's having it, for every token of every conversation. */
export async function measureStreams(): Promise<string> {
  const model = await serveTickingModel(TOKENS);
  const server = await startServer({ MORTISE_BASE_URL: model.baseUrl, MORTISE_MODEL: 'ticking' });
  try {
    const delays = new Float64Array(CONVERSATIONS * TOKENS).fill(Number.NaN);
    const readers = [];
    for (let number = 0; number < CONVERSATIONS; number++) {
      const { id } = JSON.parse(await server.call('/conversations', {}));
      const own = delays.subarray(number * TOKENS, (number + 1) * TOKENS);
      readers.push({ id, ...(await follow(server, id, model, number, own)) });
    }

    const [started, cpu] = [performance.now(), server.cpuMs()];
    const waits = await Promise.all(
      readers.map(async ({ id, ended }, number) => {
        await sleep((number * RAMP_SECONDS * 1000) / CONVERSATIONS);
        const sentAt = performance.now();
        await server.call(`/conversations/${id}/runs`, { message: `Tell me story #${number}#.` });
        await ended;
        return (model.replies.get(number)?.startedAt ?? Number.NaN) - sentAt;
      }),
    );
    const load = (server.cpuMs() - cpu) / (performance.now() - started);
    if (delays.some(Number.isNaN)) throw new Error('Some tokens never reached their readers.');

    const row = (name: string, sorted: Float64Array): string => {
      const at = (share: number): string | undefined => sorted[Math.ceil(sorted.length * share) - 1]?.toFixed(0);
      return `| ${name} | ${at(0.5)} | ${at(0.99)} | ${at(1)} |`;
    };
    return [
      `| ${CONVERSATIONS} conversations at ${TOKENS_PER_SECOND} tokens a second, ms | median | 99th percentile | most |`,
      '|---|---|---|---|',
      row(`from the model to the reader, ${delays.length} tokens`, delays.sort()),
      row("from sending a message to the model's getting it", Float64Array.from(waits).sort()),
      `\nPeak memory: ${server.peakMegabytes().toFixed(0)} MB. Main thread: ${(load * 100).toFixed(0)}% busy on average.`,
      'The model and the readers ran on the same cores as the server.',
    ].join('\n');
  } finally {
    await server.close();
    model.close();
  }
}

/** Reads a conversation's events as cheaply as can be. A chunk holds whole events, so its framing can be left in. */
async function follow(
  server: BuiltServer,
  id: string,
  model: TickingModel,
  number: number,
  delays: Float64Array,
): Promise<{ ended: Promise<unknown> }> {
  const { hostname, host, port } = new URL(server.origin);
  const socket = connect(Number(port), hostname).setEncoding('latin1');
  socket.write(
    `GET /api/conversations/${id}/events HTTP/1.1\r\nHost: ${host}\r\nAuthorization: Bearer ${TOKEN}\r\n\r\n`,
  );
  await once(socket, 'data');
  let unread = '';
  let received = 0;
  socket.on('data', (text) => {
    const now = performance.now();
    unread += text;
    const lines = unread.slice(0, unread.lastIndexOf('\n') + 1);
    unread = unread.slice(lines.length);
    const sentAt = model.replies.get(number)?.sentAt;
    for (const [, delta = ''] of lines.matchAll(DELTA)) {
      const through = received + delta.length / TOKEN_TEXT.length;
      for (; received < through; received++) delays[received] = now - (sentAt?.[received] ?? Number.NaN);
    }
    if (lines.includes('"type":"run_end"')) socket.destroy();
  });
  return { ended: once(socket, 'close') };
}
