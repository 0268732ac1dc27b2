import {
  type AgentEvent,
  AgentState,
  type Change,
  type RunEnd,
  type Task,
  TaskStatus,
  type Turn,
} from '@mortise/agent';
import { printable } from './printable.ts';

interface Output {
  write(text: string): unknown;
}

const TASK_MARKS: Partial<Record<TaskStatus, string>> = { [TaskStatus.COMPLETED]: '✓', [TaskStatus.FAILED]: '✗' };

/** Shows a turn as it goes: the answer and the changes on one stream, the plan and its progress on the other. */
export class TerminalView {
  private readonly answer: Output;
  private readonly progress: Output;
  /** What the model says during a task is a thought if a call follows, and the answer if none does. */
  private undecided = '';
  private midLine = false;
  private readonly marks = new Map<string, string>();

  constructor(answer: Output, progress: Output) {
    this.answer = answer;
    this.progress = progress;
  }

  /** `turn` is what the reducer made of `event`. */
  show(event: AgentEvent, turn: Turn): void {
    if (event.type === 'text') this.undecided += event.text;
    if (turn.state !== AgentState.EXECUTING) this.say(this.takeUndecided());
    else if (event.type === 'tool_call_start' || event.type === 'reply_start') this.note(this.takeUndecided());

    if (event.type === 'reply_start') this.endLine();
    if (event.type === 'tool_call_end' && event.result.isError) this.note(`! ${event.result.text}`);
    if (event.type === 'plan' || event.type === 'task_status') for (const task of turn.tasks) this.showTask(task);
  }

  note(text: string): void {
    if (!text.trim()) return;
    this.endLine();
    this.progress.write(`${printable(text.trim())}\n`);
  }

  /** The list of changes comes last, however the turn ended. */
  finish({ status, error, truncated, changes }: RunEnd): void {
    this.endLine();
    if (error) this.note(error.message);
    if (status === 'cancelled') this.note('Stopped.');
    if (truncated) this.note("The model's output limit cut the answer short.");
    const lines = changes.map((change) => `  ${describeChange(change).replace(/\s+/g, ' ')}\n`);
    this.say(lines.length > 0 ? `Changes:\n${lines.join('')}` : 'No changes.\n');
  }

  private showTask({ id, name, tool, status, error }: Task): void {
    const mark = TASK_MARKS[status] ?? '·';
    if (this.marks.get(id) === mark) return;
    this.marks.set(id, mark);
    const [cause] = status === TaskStatus.FAILED && error ? error.split('\n') : [];
    this.note(`${mark} ${name || tool}${cause ? `: ${cause}` : ''}`);
  }

  private say(text: string): void {
    const safe = printable(text);
    if (!safe) return;
    this.answer.write(safe);
    this.midLine = !safe.endsWith('\n');
  }

  private endLine(): void {
    if (this.midLine) this.say('\n');
  }

  private takeUndecided(): string {
    const text = this.undecided;
    this.undecided = '';
    return text;
  }
}

function describeChange({ action, subject, fields }: Change): string {
  return `${action} ${subject}${fields?.length ? `: ${fields.join(', ')}` : ''}`;
}
