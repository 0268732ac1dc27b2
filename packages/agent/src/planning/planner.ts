import { PartialJson } from '../json/partial-json.ts';
import type { AssistantMessage, Read, ToolCall } from '../messages/message.ts';
import { newCallId } from '../model/reply-builder.ts';
import { AgentState } from '../run/events.ts';
import { addNote, enter, type Failures, type Run, runtimeStep, type Step, stop } from '../run/run.ts';
import { isReadOnly } from '../tools/invoke.ts';
import type { ToolResult } from '../tools/tool.ts';
import { barePlan, type PlanStep, SUBMIT_PLAN } from './plan.ts';
import { type Task, TaskStatus } from './task.ts';
import { gateText } from './text-gate.ts';

export interface PlannedTask extends Omit<Task, 'rounds'> {
  /** The model's name for it. Absent if the task only wraps calls made without a plan. */
  stepId?: string;
  dependsOn: string[];
  /** What the model had been shown when it wrote the plan. Present while `args` may still run as they stand. */
  reads?: Read[];
  failures: Failures;
}

export interface PlanningOptions {
  /** False suits a model too small to write a plan. */
  submitPlan: boolean;
  /** A read-only tool that is called, with no arguments, when documents have changed and the model may answer next. */
  checkWith?: string;
}

const isSettled = ({ status }: PlannedTask): boolean => status === TaskStatus.COMPLETED || status === TaskStatus.FAILED;

/** The scheduler on top of the loop: it says which calls are due, and which task a model's call belongs to. */
export class Planner {
  readonly gateText = gateText;
  private readonly run: Run;
  private readonly checkWith: string | undefined;
  private draft: { call: ToolCall; json: PartialJson } | undefined;

  constructor(run: Run, options?: boolean | PlanningOptions) {
    this.run = run;
    this.checkWith = typeof options === 'object' ? options.checkWith : undefined;
  }

  private get open(): PlannedTask[] {
    return this.run.state.tasks.filter((task) => !isSettled(task));
  }

  /** The steps that can run with no model call. If there are none, it tells the model what is next. */
  async advance(): Promise<Step[]> {
    const { run } = this;
    const { tasks, stopped } = run.state;
    const [next] = this.open;
    const check = this.dueCheck();
    if (check) return [check];
    if (!next || stopped) {
      const failed = tasks.find((task) => task.status === TaskStatus.FAILED);
      if (failed && !stopped) stop(run, failed.error ?? failed.name);
      if (tasks.length > 0) enter(run, AgentState.FINAL_ANSWER);
      return [];
    }

    const steps: Step[] = [];
    for (const task of this.open) {
      // A read listed after a write is meant to see that write, so only leading reads run together.
      if (steps.length > 0 && !(this.reads(next) && this.reads(task))) break;
      if (await this.runsAsWritten(task)) steps.push(this.start(task));
      else if (task === next) break;
    }
    if (steps.length > 0) return steps;

    if (next.stepId && next.status !== TaskStatus.REASONING) {
      addNote(run, { content: `Now do step ${next.stepId}: ${next.name}` });
    }
    next.reads = undefined;
    this.mark(next, TaskStatus.REASONING);
    return [];
  }

  /** The task for a call that the model has begun to write. Outside a plan, the call makes its own. */
  assign(tool: string): string | undefined {
    if (tool === SUBMIT_PLAN) return undefined;
    const ready = this.open.filter((task) => this.dependencies(task).every(isSettled));
    let task = ready.find((candidate) => candidate.tool === tool) ?? ready[0];
    if (!task) {
      task = this.newTask(0, { name: '' });
      this.run.state.tasks.push(task);
    }
    if (!task.stepId) {
      task.tool = tool;
      this.publish();
    }
    enter(this.run, AgentState.EXECUTING);
    this.mark(task, TaskStatus.CALL_TOOL);
    return task.id;
  }

  /** Shows each step of a plan as soon as it is named: its arguments can take a long time to write. */
  preview(fragment: string, call: ToolCall): void {
    if (call.name !== SUBMIT_PLAN) return;
    if (this.draft?.call !== call) {
      const named: PlannedTask[] = [];
      const json = new PartialJson({
        onValue: (path, name) => {
          if (path.length !== 3 || path[2] !== 'name' || typeof name !== 'string') return;
          named.push(this.newTask(named.length, { name }));
          this.publish(named);
        },
      });
      this.draft = { call, json };
    }
    this.draft.json.push(fragment);
  }

  /** `cause`, if given, is why the step's task ends here. */
  observe(step: Step, result: ToolResult, cause: string | undefined): void {
    if (result.name === SUBMIT_PLAN) {
      if (!result.isError) this.adopt(JSON.parse(step.call.arguments).steps, step.reads);
      this.publish();
      return;
    }
    const task = this.open.find(({ id }) => id === step.taskId);
    if (!task) return;
    // A read that succeeds does not make up for a write that failed.
    if (result.isError) task.error = result.text;
    else if (!this.reads(result) || Object.keys(task.failures).length === 0) task.error = undefined;
    this.mark(task, TaskStatus.OBSERVING);
    if (cause) this.fail(task, cause);
    // A task is done when its tool succeeds. If no plan named one, that is the first write.
    else if (!result.isError && (task.stepId && task.tool ? task.tool === result.name : !this.reads(result))) {
      this.mark(task, TaskStatus.COMPLETED, { result: result.text.slice(0, 200) });
    }
  }

  /** A write that was not run is work still to do, so a turn that ends without it must not look done. */
  skipped(result: ToolResult): void {
    if (this.open.length > 0 || this.reads(result)) return;
    this.run.state.tasks.push({ ...this.newTask(1, { name: '' }), tool: result.name, error: result.text });
    this.publish();
  }

  /** Settles the tasks after a reply with no call, and says whether the turn goes on. */
  continuesAfter({ content }: AssistantMessage, reads: Read[]): boolean {
    const { run } = this;
    const plan = run.state.stopped || !run.registry.find(SUBMIT_PLAN) ? undefined : barePlan(content);
    if (plan) {
      run.state.steps = [runtimeStep(run, { id: newCallId(), name: SUBMIT_PLAN, arguments: plan }, { reads })];
      return true;
    }
    const [current] = this.open;
    if (current && !current.error && (!current.stepId || !current.tool)) {
      this.mark(current, TaskStatus.COMPLETED);
      if (this.open.length > 0) return true;
    }
    for (const task of this.open) {
      this.mark(task, TaskStatus.FAILED, { error: task.error ?? 'Not done: the model answered without doing it.' });
    }
    return false;
  }

  /** Work is checked once no step that names a tool is left, so that half a plan is not faulted. */
  private dueCheck(): Step | undefined {
    const { run, checkWith: name } = this;
    const changes = run.state.changes.filter((change) => change.document !== undefined).length;
    const isDue = changes > (run.state.checked ?? 0) && !run.state.stopped && !this.open.some((task) => task.tool);
    if (!name || !isDue) return undefined;
    run.state.checked = changes;
    return runtimeStep(run, { id: newCallId(), name, arguments: '{}' }, { reads: [] });
  }

  /** A new plan takes the place of what is left of the old one, and inherits its failures. */
  private adopt(steps: PlanStep[], reads: Read[]): void {
    const { state } = this.run;
    const [current] = this.open;
    const tasks = steps.map((step, index) => ({
      ...this.newTask(index, step),
      stepId: String(step.step_id),
      tool: step.tool && this.run.registry.find(step.tool)?.tool.name,
      args: step.args,
      reads,
      failures: { ...current?.failures },
    }));
    for (const [index, task] of tasks.entries()) {
      const needed = steps[index]?.depends_on?.map(String) ?? [];
      task.dependsOn = tasks.filter((other) => needed.includes(other.stepId)).map((other) => other.id);
    }
    if (current && !current.stepId && !current.error) this.mark(current, TaskStatus.COMPLETED);
    state.tasks = [...state.tasks.filter(isSettled), ...tasks];
    enter(this.run, AgentState.EXECUTING);
  }

  private async runsAsWritten(task: PlannedTask): Promise<boolean> {
    if (!task.reads || !task.tool || !this.dependencies(task).every(isSettled) || this.needsRead(task)) return false;
    return Boolean((await this.run.registry.check(task.tool, task.args)).tool);
  }

  /** Arguments that depend on a read, however indirectly, were written without it. */
  private needsRead(task: PlannedTask): boolean {
    return this.dependencies(task).some((needed) => !needed.tool || this.reads(needed) || this.needsRead(needed));
  }

  private start(task: PlannedTask): Step {
    const call = { id: newCallId(), name: task.tool ?? '', arguments: JSON.stringify(task.args ?? {}) };
    const reads = task.reads ?? [];
    task.reads = undefined;
    this.mark(task, TaskStatus.CALL_TOOL);
    return runtimeStep(this.run, call, { reads, taskId: task.id });
  }

  private fail(task: PlannedTask, error: string): void {
    this.mark(task, TaskStatus.FAILED, { error });
    if (task.stepId) addNote(this.run, { content: `Step ${task.stepId} has ended as failed.` });
    for (const other of this.open) {
      if (!isSettled(other) && other.dependsOn.includes(task.id)) this.fail(other, `Not run: it needs "${task.name}".`);
    }
  }

  private reads(subject: PlannedTask | ToolResult): boolean {
    const name = 'callId' in subject ? subject.name : subject.tool;
    return isReadOnly(this.run.registry.find(name ?? '')?.tool);
  }

  private dependencies(task: PlannedTask): PlannedTask[] {
    return this.run.state.tasks.filter(({ id }) => task.dependsOn.includes(id));
  }

  /** Ids come from the model call and the position, so a previewed task keeps its id when it is adopted. */
  private newTask(position: number, { name, description = name }: Pick<PlanStep, 'name' | 'description'>): PlannedTask {
    const id = `${this.run.state.modelCalls}.${position + 1}`;
    return { id, name, description, status: TaskStatus.PENDING, dependsOn: [], failures: {} };
  }

  private mark(task: PlannedTask, status: TaskStatus, outcome?: Pick<Task, 'result' | 'error'>): void {
    if (task.status === status) return;
    Object.assign(task, { status }, outcome);
    this.run.emit({ type: 'task_status', taskId: task.id, status, ...outcome });
  }

  private publish(previewed: PlannedTask[] = []): void {
    const tasks = [...this.run.state.tasks, ...previewed].map(
      ({ id, name, description, tool, status, result, error }) => ({
        id,
        name,
        description,
        tool,
        status,
        result,
        error: status === TaskStatus.FAILED ? error : undefined,
      }),
    );
    this.run.emit({ type: 'plan', tasks });
  }
}
