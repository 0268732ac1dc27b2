import { type AgentEvent, type JsonPath, PartialJson, type ToolCall } from '@mortise/agent';
import { EDIT_TOOL } from '../agent/tool-parts.ts';
import type { Page } from '../document/page.ts';
import { WorkingCopy } from '../edit/working-copy.ts';
import type { PageHost } from '../host/page-host.ts';
import { screenCode } from '../host/screen-code.ts';
import { OperationDraft } from './operation-draft.ts';

const PLAN_TOOL = 'submit_plan';

type DraftHost = Pick<PageHost, 'catalog' | 'isolatesCode'>;

/** The operations of one call, or of one step of a plan. */
interface BatchDraft {
  operations: Map<unknown, OperationDraft>;
  /** The call that wrote it. */
  writtenIn: string;
  /** The call that commits it. A step has none until it starts. */
  callId?: string;
  /** A step's arguments as JSON, by which its call is recognised. */
  arguments?: string;
  /** It is for another tool or another page. */
  isElsewhere?: boolean;
  /** Once its call is running: the page that it was drawn on. Any other page may hold the commit. */
  running?: { on: Page | undefined };
}

/** What a page will look like if the edits that a model is writing are committed. Feed it every event of a run. */
export class PageDraft {
  private readonly host: DraftHost;
  private readonly pageId: string | undefined;
  private readonly streams = new Map<string, PartialJson>();
  private drafts: BatchDraft[] = [];
  private lastPage: Page | undefined;
  private copy: WorkingCopy | undefined;
  private operationCount = 0;
  private changed = false;

  /** With `pageId`, edits that name another page are not shown. */
  constructor(host: DraftHost, pageId?: string) {
    this.host = host;
    this.pageId = pageId;
  }

  /** Answers whether the preview has changed. */
  accept(event: AgentEvent): boolean {
    this.changed = false;
    if (event.type === 'tool_call_start') this.start(event.call, event.by);
    else if (event.type === 'tool_call_delta') this.streams.get(event.callId)?.push(event.fragment);
    else if (event.type === 'tool_executing') {
      for (const draft of this.drafts) if (draft.callId === event.callId) draft.running = { on: this.lastPage };
    } else if (event.type === 'tool_call_end') {
      const { callId, isError } = event.result;
      this.streams.delete(callId);
      this.drop((draft) => draft.callId === callId || (isError && draft.writtenIn === callId));
    } else if (event.type === 'reply_start' || event.type === 'run_start' || event.type === 'run_end') {
      this.streams.clear();
      this.drop(() => true);
    }
    return this.changed;
  }

  /**
   * `draftIds` are the roots of the subtrees that are not committed yet. A preview costs time in proportion to the
   * draft, except that a plain page is indexed when it is first seen. Unless the host isolates code, new code is left out.
   */
  preview(source: Page | WorkingCopy): { page: Page; draftIds: string[] } {
    const page = source instanceof WorkingCopy ? source.page : source;
    this.lastPage = page;
    this.drop(({ running }) => running !== undefined && running.on !== page);
    const operations = this.drafts.flatMap((draft) => (draft.isElsewhere ? [] : [...draft.operations.values()]));
    if (operations.length === 0) return { page, draftIds: [] };

    if (source instanceof WorkingCopy) this.copy = source;
    else if (this.copy?.page !== page) this.copy = new WorkingCopy({ document: page, revision: 0 }, this.host.catalog);
    return this.copy.attempt((batch) => {
      batch.heedsLocks = true;
      for (const operation of operations) {
        try {
          operation.applyTo(batch);
        } catch {
          // It is unfinished or wrong. The tool will say which; a preview only shows what it can.
        }
      }
      const inserted = batch.edits.flatMap(({ operation }) => (operation.op === 'insert' ? operation.node.id : []));
      const shown = this.host.isolatesCode ? batch.page : screenCode(page, batch.page).page;
      return { page: shown, draftIds: inserted.filter((id) => batch.tree.has(id)) };
    });
  }

  private start(call: ToolCall, by: 'model' | 'runtime'): void {
    if (call.name !== EDIT_TOOL && call.name !== PLAN_TOOL) return;
    const step = by === 'runtime' && this.drafts.find((draft) => !draft.callId && draft.arguments === call.arguments);
    if (step) {
      step.callId = call.id;
      return;
    }
    const stream = this.follow(call);
    this.streams.set(call.id, stream);
    stream.push(call.arguments);
  }

  private follow(call: ToolCall): PartialJson {
    const isPlan = call.name === PLAN_TOOL;
    const drafts = new Map<unknown, BatchDraft>();
    const draftAt = (path: JsonPath): BatchDraft => {
      const key = isPlan ? path[1] : undefined;
      const draft = drafts.get(key) ?? {
        operations: new Map(),
        writtenIn: call.id,
        callId: isPlan ? undefined : call.id,
      };
      if (!drafts.has(key)) this.drafts.push(draft);
      drafts.set(key, draft);
      return draft;
    };
    /** The path within the edit tool's arguments, which in a plan are at steps[i].args. */
    const within = (path: JsonPath): JsonPath | undefined =>
      !isPlan ? path : path[0] === 'steps' && path[2] === 'args' ? path.slice(3) : undefined;
    const operationAt = (path: JsonPath, index: unknown): OperationDraft => {
      const { operations } = draftAt(path);
      const operation = operations.get(index) ?? new OperationDraft(`draft-${++this.operationCount}-`);
      operations.set(index, operation);
      return operation;
    };

    return new PartialJson({
      onStringDelta: (path, text) => {
        const [name, index, field, deeper] = within(path) ?? [];
        if (name !== 'ops' || field !== 'markup' || deeper !== undefined) return;
        if (operationAt(path, index).addMarkup(text)) this.changed = true;
      },
      onValue: (path, value) => {
        const inner = within(path);
        const [name, index, field, deeper] = inner ?? [];
        const namesOtherTool = isPlan && path.length === 3 && path[2] === 'tool' && value !== EDIT_TOOL;
        const namesOtherPage = name === 'pageId' && this.pageId && value && value !== this.pageId && value !== 'page';
        if (namesOtherTool || namesOtherPage) {
          draftAt(path).isElsewhere = true;
          this.changed ||= draftAt(path).operations.size > 0;
        } else if (isPlan && inner?.length === 0) draftAt(path).arguments = JSON.stringify(value);
        if (name !== 'ops' || typeof index !== 'number' || deeper !== undefined) return;

        const operation = operationAt(path, index);
        if (field === undefined) operation.complete();
        else operation.fields.set(String(field), value);
        this.changed ||= field === undefined;
      },
    });
  }

  private drop(isOver: (draft: BatchDraft) => boolean): void {
    this.changed ||= this.drafts.some((draft) => isOver(draft) && draft.operations.size > 0);
    this.drafts = this.drafts.filter((draft) => !isOver(draft));
  }
}
