import type { Read } from '@mortise/agent';

const MOST_RECORDS = 1000;

/** What each MCP client has been shown. One whose record has lapsed is refused its next write, and reads again. */
export interface Records {
  get(id: string): Read[] | undefined | Promise<Read[] | undefined>;
  add(id: string, reads: Read[]): void | Promise<void>;
}

/** For clients that can reach no other process. */
export class ReadRecords implements Records {
  private readonly records = new Map<string, Read[]>();

  /** A copy: a read that is still under way has shown the model nothing. */
  get(id: string): Read[] | undefined {
    return this.records.get(id)?.slice();
  }

  add(id: string, reads: Read[]): void {
    const record = this.records.get(id) ?? [];
    record.push(...reads);
    this.records.delete(id);
    this.records.set(id, record);
    const [oldest = ''] = this.records.keys();
    if (this.records.size > MOST_RECORDS) this.records.delete(oldest);
  }
}
