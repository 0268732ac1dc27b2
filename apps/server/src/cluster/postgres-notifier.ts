import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { log } from '../operations/log.ts';
import { randomId } from '../random-id.ts';
import { inProcessNotifier, type Notice, type Notifier, type Topic } from '../store/notifier.ts';
import { connectionTo } from '../store/postgres.ts';

/** With no topic, it is for every subscriber. */
type Letter = [Topic | null, Notice];

export const LISTENER = 'mortise notices';

const CHANNEL = 'mortise';
/** A payload must be under 8,000 bytes. */
const PART_LENGTH = 7900;
/** Every process gets every notice, so anything longer that is also stored is left for its readers to fetch. */
const LONGEST_STORED = 64_000;
const MOST_UNSENT = 16_000_000;
const PING_MS = 5000;
const RETRY_MS = 500;
const MISSED: Notice = { type: 'missed' };

/** Notices between processes, by LISTEN and NOTIFY. Wherever some may have been lost, subscribers get `missed`. */
export class PostgresNotifier implements Notifier {
  private readonly url: string;
  private readonly local = inProcessNotifier();
  private readonly sender = randomId();
  private readonly closing = new AbortController();
  private unsent: string[] = [];
  private unsentLength = 0;
  private wake = (): void => {};
  private ended: Promise<void> | undefined;

  private constructor(url: string) {
    this.url = url;
  }

  static async open(url: string): Promise<PostgresNotifier> {
    const notifier = new PostgresNotifier(url);
    notifier.ended = notifier.stayConnected(await notifier.connect());
    return notifier;
  }

  publish(topic: Topic, notice: Notice): void {
    this.local.publish(topic, notice);
    const { workspaceId, pageId, conversationId } = topic;
    const address = { workspaceId, pageId, conversationId };
    const letter = JSON.stringify([address, notice] satisfies Letter);
    const isLeftInStore = letter.length > LONGEST_STORED && (notice.type === 'events' || notice.type === 'commit');
    if (this.unsentLength > MOST_UNSENT) this.dropUnsent();
    this.enqueue(isLeftInStore ? JSON.stringify([address, MISSED] satisfies Letter) : letter);
  }

  subscribe(topic: Topic, listener: (notice: Notice) => void): () => void {
    return this.local.subscribe(topic, listener);
  }

  recheck(): void {
    this.local.recheck();
  }

  /** Sends what is left first. */
  async close(): Promise<void> {
    this.closing.abort();
    this.wake();
    await this.ended;
  }

  private enqueue(letter: string): void {
    this.unsent.push(letter);
    this.unsentLength += letter.length;
    this.wake();
  }

  private takeUnsent(): string[] {
    this.unsentLength = 0;
    return this.unsent.splice(0);
  }

  private dropUnsent(): void {
    this.takeUnsent();
    this.enqueue(JSON.stringify([null, MISSED] satisfies Letter));
  }

  private async stayConnected(first: pg.Client): Promise<void> {
    const { signal } = this.closing;
    for (let client: pg.Client | undefined = first; ; ) {
      if (client) {
        await this.send(client).catch((error) => {
          log('warn', 'The connection for notices between processes was lost. Reconnecting.', { error });
        });
        await client.end();
      }
      if (!(await sleep(RETRY_MS, true, { signal }).catch(() => false))) return;
      client = await this.connect().catch(() => undefined);
      if (!client) continue;
      this.enqueue(JSON.stringify([null, MISSED] satisfies Letter));
      this.recheck();
    }
  }

  /** What gathers during one statement goes in the next. An empty one finds out a connection that died in silence. */
  private async send(client: pg.Client): Promise<void> {
    while (this.unsent.length > 0 || !this.closing.signal.aborted) {
      if (this.unsent.length === 0) {
        await new Promise<void>((resolve) => {
          const ping = setTimeout(resolve, PING_MS);
          this.wake = () => resolve(clearTimeout(ping));
        });
      }
      const parts = this.partsOf(this.takeUnsent());
      await client.query('select pg_notify($1, part) from unnest($2::text[]) as part', [CHANNEL, parts]);
    }
  }

  /** Each says how many follow it, which also keeps PostgreSQL from folding two that are alike into one. */
  private partsOf(letters: string[]): string[] {
    const text = letters.length > 0 ? Buffer.from(`[${letters.join(',')}]`).toString('base64') : '';
    return Array.from({ length: Math.ceil(text.length / PART_LENGTH) }, (_, index) => {
      const [start, end] = [index * PART_LENGTH, (index + 1) * PART_LENGTH];
      return `${this.sender} ${Math.max(text.length - end, 0)} ${text.slice(start, end)}`;
    });
  }

  private async connect(): Promise<pg.Client> {
    const client = new pg.Client({ ...connectionTo(this.url), query_timeout: 2 * PING_MS });
    client.on('error', () => this.wake());
    // The parts of one statement arrive together and in order.
    let received = '';
    client.on('notification', ({ payload = '' }) => {
      const [sender, left, part] = payload.split(' ');
      if (sender === this.sender || part === undefined) return;
      received += part;
      if (left !== '0') return;
      const letters: Letter[] = JSON.parse(Buffer.from(received, 'base64').toString());
      received = '';
      for (const [topic, notice] of letters) topic ? this.local.publish(topic, notice) : this.recheck();
    });
    try {
      await client.connect();
      // A notice is not worth a wait for the disk.
      await client.query(`set application_name = '${LISTENER}'; set synchronous_commit = off; listen ${CHANNEL}`);
      return client;
    } catch (error) {
      await client.end();
      throw error;
    }
  }
}
