import { isDeepStrictEqual } from 'node:util';
import type { Change, ToolRegistry, ToolResult, UserMessage, ValidCall } from '@mortise/agent';
import { clip } from '@mortise/agent/documents';
import type { RunStore, StoredRun } from '../store/runs.ts';

interface Call {
  name: string;
  arguments: string;
  /** The number of the event with which it began to execute. */
  executedAt?: number;
  result?: ToolResult;
}

interface Write extends Call {
  isCertain: boolean;
}

const RESULT_LENGTH = 500;
const DONE = 'Not repeated: this very call took effect before the interruption. Go on with what is left.';
const UNCERTAIN =
  'this very call was under way at the interruption, and may have taken effect. Check with a read, or tell the user.';

/** What an interrupted run wrote, so that the run which continues it does not write that again. */
export class EarlierWrites {
  private readonly writes: Write[] = [];
  private readonly changes: Change[] = [];

  /** With those of the runs that it continued in turn. */
  static async of(runs: RunStore, runId: string | null): Promise<EarlierWrites> {
    const earlier = new EarlierWrites();
    for (let id = runId; id !== null; ) {
      const run = await runs.get(id);
      await earlier.read(runs, run);
      id = run.continues;
    }
    return earlier;
  }

  /** The history lacks some of this: a plan's steps are reported to the model only when it is next called. */
  note(): UserMessage {
    const calls = this.writes
      .filter(({ isCertain }) => isCertain)
      .map(({ name, result }) => ({
        name,
        result: result?.isError ? undefined : clip(result?.text ?? '', RESULT_LENGTH),
      }));
    const content =
      'That turn was cut off by a restart, not by the user. Do only what is left of its request. It had saved: ' +
      JSON.stringify({ changes: this.changes, calls });
    return { role: 'user', note: true, content };
  }

  /**
   * Answers in the place of a call that repeats one. Each earlier write answers once, so three equal rows can still
   * become four. The store knows its own writes, so only one by an `isOutside` tool can be in doubt.
   */
  async answer(
    call: ValidCall,
    registry: ToolRegistry,
    isOutside: boolean,
  ): Promise<{ result: string } | { refuse: string } | undefined> {
    for (const write of this.writes.filter(({ name }) => registry.find(name)?.tool.name === call.name)) {
      const checked = await registry.check(write.name, write.arguments);
      if (!checked.tool || !isDeepStrictEqual(checked.args, call.args)) continue;
      if (write.isCertain) {
        this.writes.splice(this.writes.indexOf(write), 1);
        return { result: write.result?.isError === false ? `${DONE}\n${write.result.text}` : DONE };
      }
      if (isOutside) return { refuse: UNCERTAIN };
    }
    return undefined;
  }

  private async read(runs: RunStore, run: StoredRun): Promise<void> {
    const calls: Call[] = [];
    const open = new Map<string, Call>();
    /** The last call to execute, until the model is asked again. */
    let latest: Call | undefined;
    for (const { seq, event } of await runs.eventsUntilInterrupted(run)) {
      const call = open.get(
        'callId' in event ? event.callId : event.type === 'tool_call_end' ? event.result.callId : '',
      );
      if (event.type === 'tool_call_start') {
        const started = { name: event.call.name, arguments: event.call.arguments };
        open.set(event.call.id, started);
        calls.push(started);
      }
      if (call && event.type === 'tool_call_delta') call.arguments += event.fragment;
      if (call && event.type === 'tool_call_end') call.result = event.result;
      if (call && event.type === 'tool_executing') latest = Object.assign(call, { executedAt: seq });
      if (event.type === 'reply_start') latest = undefined;
      if (event.type === 'run_end' && event.status === 'interrupted') this.changes.push(...event.changes);
    }
    // Writes run one at a time, each once all before it is stored. Its own start may not be.
    const next = calls.find(({ result }) => !result);
    for (const call of calls) {
      const hasCommitted = call === latest && (run.wroteAtSeq ?? 0) >= (call.executedAt ?? 0);
      const { isError, changes = [] } = call.result ?? { isError: true };
      if (hasCommitted || (!isError && changes.length > 0)) this.writes.push({ ...call, isCertain: true });
      else if (isError && (call === latest || call === next)) this.writes.push({ ...call, isCertain: false });
    }
  }
}
