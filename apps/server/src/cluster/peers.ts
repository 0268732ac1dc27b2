import { setTimeout as sleep } from 'node:timers/promises';
import { log } from '../operations/log.ts';
import { connectPostgres } from '../store/postgres.ts';
import type { Database } from '../store/tables.ts';

const BEAT_MS = 1000;
const SILENT_BEATS = 5;

/**
 * Which processes are alive. Each counts up in its row, and takes for dead one whose count stands still while its own
 * goes up five times. So no clocks need agree, and an outage of the database, which stops all counts, kills nobody.
 */
export class Peers {
  private readonly database: Database;
  private readonly id: string;
  private readonly onDeparture: () => void;
  private readonly leaving = new AbortController();
  private readonly loops: Promise<void>[] = [];
  private seen = new Map<string, { beats: number; silence: number }>();
  private beats = 0;
  private readonly facts = new Map<string, () => unknown>();
  private presences: Record<string, unknown>[] = [];

  private constructor(url: string, id: string, onDeparture: () => void) {
    // A pool of its own, so that a beat never queues behind requests.
    this.database = connectPostgres(url);
    this.id = id;
    this.onDeparture = onDeparture;
  }

  static async join(url: string, id: string, onDeparture: () => void): Promise<Peers> {
    const peers = new Peers(url, id, onDeparture);
    await peers.beat();
    peers.everyBeat('Telling the other processes that this one is alive', () => peers.beat());
    return peers;
  }

  /** Tells the others a small fact, as JSON, at each beat. Answers a way to read what they told last. */
  share<Fact>(name: string, fact: () => Fact): () => Fact[] {
    this.facts.set(name, fact);
    return () => this.presences.flatMap((presence) => (name in presence ? [presence[name] as Fact] : []));
  }

  /** Repeats `work` until `stop`. A failure is logged once for as long as it lasts. */
  everyBeat(what: string, work: () => Promise<void>): void {
    const { signal } = this.leaving;
    const loop = async (): Promise<void> => {
      let isFailing = false;
      while (await sleep(BEAT_MS, true, { signal }).catch(() => false)) {
        try {
          await work();
          isFailing = false;
        } catch (error) {
          if (!isFailing) log('error', `${what} failed, and will be tried again.`, { error });
          isFailing = true;
        }
      }
    };
    this.loops.push(loop());
  }

  async stop(): Promise<void> {
    this.leaving.abort();
    await Promise.all(this.loops);
  }

  async leave(): Promise<void> {
    await this.stop();
    const ownRow = this.database.deleteFrom('processes').where('id', '=', this.id);
    await ownRow.execute().finally(() => this.database.destroy());
  }

  private async beat(): Promise<void> {
    const { database, id, seen } = this;
    const presence = Object.fromEntries([...this.facts].map(([name, fact]) => [name, fact()]));
    const own = { beats: ++this.beats, presence: JSON.stringify(presence) };
    await database
      .insertInto('processes')
      .values({ id, ...own })
      .onConflict((conflict) => conflict.column('id').doUpdateSet(own))
      .execute();
    const others = await database.selectFrom('processes').selectAll().where('id', '!=', id).execute();
    this.presences = others.map(({ presence }) => JSON.parse(presence));
    this.seen = new Map();
    for (const { id, beats } of others) {
      const last = seen.get(id);
      const silence = last?.beats === beats ? last.silence + 1 : 0;
      this.seen.set(id, { beats, silence });
      if (silence < SILENT_BEATS) continue;
      await database
        .deleteFrom('processes')
        .where((row) => row.and({ id, beats }))
        .execute();
    }
    if ([...seen.keys()].some((other) => !this.seen.has(other))) this.onDeparture();
  }
}
