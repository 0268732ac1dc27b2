import type { Page } from '@mortise/pages';
import { DataSources } from './data-sources.ts';
import { describeError, evaluate, type Scope } from './evaluate.ts';
import { mapTagged } from './page-values.ts';
import { runWorkflow } from './run-workflow.ts';

type Callable = (...values: unknown[]) => unknown;
type State = Record<string, unknown>;

/** TinyEngine's name for each hook, then lowcode-engine's. */
const hooks = { mounted: ['onMounted', 'componentDidMount'], unmounted: ['onUnmounted', 'componentWillUnmount'] };

/** The running state, methods, data and timers of one page. */
export class PageCode {
  readonly scope: Scope = Object.create(null);
  /** Faults in code that belongs to no node, by where they arose. */
  readonly faults = new Map<string, string>();
  readonly data: DataSources = new DataSources({
    resolve: (value) => this.draw(() => this.#resolve(value)),
    onChange: () => this.#refresh(),
  });
  /** Hears of `navigate('Name')`. */
  onNavigate: ((name: string) => void) | undefined;
  #state: State = {};
  #declared = { state: new Map<string, string>(), methods: new Map<string, string>() };
  #timers = new Set<number>();
  #listeners = new Set<() => void>();
  #version = 0;
  #drawing = false;

  constructor(page: Page) {
    Object.defineProperty(this.scope, 'state', { value: this.#state });
    this.scope.setState = (patch: State | ((state: State) => State)): void => {
      this.#refuseWhileDrawing('setState');
      Object.assign(this.#state, typeof patch === 'function' ? patch(this.#state) : patch);
      this.#refresh();
    };
    this.scope.navigate = (name: unknown): void => {
      this.#refuseWhileDrawing('navigate');
      this.onNavigate?.(String(name));
    };
    this.scope.workflows = {
      run: (name: unknown, input?: unknown): Promise<unknown> => {
        this.#refuseWhileDrawing('workflows.run');
        return runWorkflow(this.data.bridge, { workflow: String(name), input });
      },
    };
    this.scope.data = this.data.byName;
    this.scope.setTimeout = this.#trackTimers(setTimeout);
    this.scope.setInterval = this.#trackTimers(setInterval);
    this.update(page);
  }

  version = (): number => this.#version;

  subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return (): void => void this.#listeners.delete(listener);
  };

  /** Takes on what was edited. Any other state keeps the value it has come to have. */
  update(page: Page): void {
    const dataChanged = this.data.declare(page.dataSource);
    const methodsChanged = this.#declare('methods', page.methods, this.scope);
    const stateChanged = this.#declare('state', page.state, this.#state);
    if (dataChanged || methodsChanged || stateChanged) this.#refresh();
    else this.data.follow();
  }

  /** Runs the mounted hook, and returns what runs the unmounted hook and stops the page's timers. */
  mount(lifeCycles: Page['lifeCycles']): () => void {
    const run = (names: string[]): void => {
      for (const name of names) {
        const hook = lifeCycles?.[name];
        if (hook) this.#actForPage(`lifeCycles.${name}`, () => (this.#resolve(hook) as Callable)());
      }
    };
    run(hooks.mounted);
    return (): void => {
      run(hooks.unmounted);
      for (const timer of this.#timers) clearTimeout(timer);
      this.#timers.clear();
      for (const place of this.faults.keys()) if (/^(lifeCycles|timer)/.test(place)) this.faults.delete(place);
      this.#refresh();
    };
  }

  /** Evaluates for display. A change of state meanwhile would draw again without end, so it is refused. */
  draw<Result>(work: () => Result): Result {
    this.#drawing = true;
    try {
      return work();
    } finally {
      this.#drawing = false;
    }
  }

  /** Runs a handler and then draws again, so that `state.count++` shows as `setState` does. A fault gives `false`. */
  async act(work: () => unknown, onFault: (message: string) => void): Promise<unknown> {
    try {
      const result = work();
      if (!(result instanceof Promise)) return result;
      this.#refresh();
      return await result;
    } catch (error) {
      onFault(describeError(error));
      return false;
    } finally {
      this.#refresh();
    }
  }

  #refuseWhileDrawing(name: string): void {
    if (this.#drawing) throw new Error(`${name} was called while drawing. Wrap it in a function: () => ${name}(…).`);
  }

  #actForPage(place: string, work: () => unknown): void {
    void this.act(work, (message) => this.faults.set(place, message));
  }

  #trackTimers(start: (callback: () => void, delay: number) => unknown): (callback: Callable, delay: number) => number {
    return (callback, delay): number => {
      const timer = Number(start(() => this.#actForPage('timer', callback), delay));
      this.#timers.add(timer);
      return timer;
    };
  }

  #declare(field: 'state' | 'methods', declarations: State | undefined, target: State): boolean {
    const before = this.#declared[field];
    const after = new Map(Object.entries(declarations ?? {}).map(([name, value]) => [name, JSON.stringify(value)]));
    const changed = [...new Set([...before.keys(), ...after.keys()])].filter(
      (name) => before.get(name) !== after.get(name),
    );
    this.#declared[field] = after;
    for (const name of changed) {
      this.faults.delete(`${field}.${name}`);
      try {
        delete target[name];
        if (after.has(name)) target[name] = this.#resolve(declarations?.[name]);
      } catch (error) {
        this.faults.set(`${field}.${name}`, describeError(error));
      }
    }
    return changed.length > 0;
  }

  /** Always a copy, so that page code cannot change the document through its state. */
  #resolve(declaration: unknown): unknown {
    return mapTagged(declaration, (tagged) => {
      if (tagged.type !== 'JSExpression' && tagged.type !== 'JSFunction') return tagged;
      const value = evaluate(tagged, this.scope);
      return typeof value === 'function' ? value.bind(this.scope) : value;
    });
  }

  #refresh(): void {
    this.data.follow();
    this.#version++;
    for (const listener of this.#listeners) listener();
  }
}
