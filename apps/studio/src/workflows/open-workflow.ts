import { messageOf } from '@mortise/agent';
import type { Commit } from '@mortise/agent/documents';
import { type Connection, FrameStore, followEvents, ServerConversation } from '@mortise/chat';
import type { UndoResponse } from '@mortise/server/api';
import type * as Schema from '@mortise/server/workflows';
import {
  builtinNodeTypes,
  emptyWorkflow,
  type Problem,
  tryBatch,
  validateWorkflow,
  type Workflow,
  type WorkflowCatalog,
  type WorkflowOperation,
} from '@mortise/workflows';
import type { Api } from '../api/api.ts';
import type { ChatSubject, SubjectState } from '../chat/subject.ts';
import { EditHistory, newTurn } from '../editor/edit-history.ts';
import { withUndone } from '../pages/page-state.ts';
import { type Workflows, workflowPath } from './list/workflows.ts';
import { WorkflowCopy } from './workflow-copy.ts';

export interface WorkflowState extends SubjectState {
  /** Absent until it has loaded. */
  summary?: Schema.WorkflowSummary & { hookPath: string };
  /** As committed, with the person's edits that are on their way. */
  workflow: Workflow;
  /** The revision that `workflow` is, while no edit is on its way. */
  revision?: number;
  problems: Problem[];
  resources?: Schema.ResourceList;
  selection: string[];
  /** The nodes that an agent's latest turn added or changed, until the person selects something. */
  changed: string[];
  /** The newest run to report since the last edit. */
  live?: Schema.RunSummary & { nodes: Record<string, Schema.Status> };
  /** Goes up whenever what is known of the runs may be stale. */
  runNews: number;
}

/** One workflow and the conversation about it, kept in step with the server between `connect` and `close`. */
export class OpenWorkflow implements ChatSubject {
  readonly store: FrameStore<WorkflowState>;
  readonly api: Api;
  readonly about: { workflowId: string };
  readonly path: string;
  readonly edits = new EditHistory({
    revert: (turn: string): Promise<UndoResponse> => this.revert(turn),
    settle: (turn: string, revision?: number): void => {
      this.copy.settle(turn, revision);
      this.redraw();
    },
  });
  private readonly workflows: Workflows;
  private readonly copy = new WorkflowCopy();
  private readonly catalog: WorkflowCatalog = {
    nodeTypes: builtinNodeTypes,
    resources: async () => this.store.state.resources ?? {},
  };
  private following = new AbortController();
  private highlightedTurn: string | undefined;

  constructor(workflows: Workflows, id: string) {
    this.workflows = workflows;
    this.api = workflows.api;
    this.about = { workflowId: id };
    this.path = workflowPath(id);
    this.store = new FrameStore<WorkflowState>({
      ...{ connection: 'loading', conversation: this.converse(new Promise(() => {})), undone: {} },
      ...{ workflow: emptyWorkflow(), problems: [], selection: [], changed: [], runNews: 0 },
    });
  }

  connect(): void {
    this.close();
    this.following = new AbortController();
    const { signal } = this.following;
    const detail = this.read();
    const { connection, conversation } = this.store.state;
    this.show((connection !== 'failed' && conversation.id) || detail.then(({ conversationId }) => conversationId));
    this.readResources();
    detail
      .then(({ workflow, conversationId: _, ...summary }) => {
        if (signal.aborted) return;
        this.copy.load({ document: workflow, revision: summary.revision });
        this.redraw({ summary });
        return followEvents<Schema.WorkflowEvent>(this.api, {
          path: () => `${this.path}/events?revision=${this.copy.revision}`,
          signal,
          onEvent: (event) => this.accept(event),
          // The conversation's stream breaks with this one, and says so.
          onBreak: () => {},
        });
      })
      .catch((error) => signal.aborted || this.update({ connection: 'failed', failure: messageOf(error) }));
  }

  close(): void {
    this.following.abort();
    this.store.state.conversation.close();
  }

  openConversation(id?: string): void {
    this.show(id ?? this.read().then(({ conversationId }) => conversationId));
  }

  async undo(turn: string): Promise<void> {
    const { kept } = await this.revert(turn);
    this.update({ undone: { ...this.store.state.undone, [turn]: { kept } } });
  }

  /** Takes the operations that the agent writes. Answers false, having said why, if they are refused. */
  async edit(ops: object[]): Promise<boolean> {
    if (ops.length === 0) return true;
    const { edits, faults } = await tryBatch(this.copy.workflow, ops, this.catalog);
    if (faults.length > 0) {
      this.edits.refuse(faults.map(({ message }) => message).join('\n'));
      return false;
    }
    if (edits.length === 0) return true;
    const turn = newTurn();
    this.copy.propose(turn, edits);
    this.redraw();
    this.edits.take({ turn, commit: (turn) => this.api.json('POST', `${this.path}/edits`, { ops, turn }) });
    return true;
  }

  select(selection: string[]): void {
    this.update({ selection, changed: [] });
  }

  /** With no revision, it deactivates. */
  async activate(revision: number | undefined): Promise<void> {
    const path = `${this.path}/activation`;
    await (revision === undefined ? this.api.request('DELETE', path) : this.api.request('PUT', path, { revision }));
  }

  /** Tables, secrets and the like change elsewhere. If this fails the list is only stale: activation checks again. */
  readonly readResources = (): void => {
    this.api.json<Schema.ResourceList>('GET', '/workflow-resources').then(
      (resources) => this.redraw({ resources }),
      () => {},
    );
  };

  private read(): Promise<Schema.WorkflowDetail> {
    return this.api.json('GET', this.path);
  }

  private revert(turn: string): Promise<UndoResponse> {
    return this.api.json('POST', `${this.path}/undo`, { turn });
  }

  private show(conversationId: string | Promise<string>): void {
    this.store.state.conversation.close();
    this.update({ connection: 'loading', conversation: this.converse(Promise.resolve(conversationId)) });
  }

  private converse(id: Promise<string>): ServerConversation {
    const conversation = new ServerConversation(this.api, {
      open: id.then((id) => ({ id })),
      selection: () => this.store.state.selection,
      onEvent: ({ event, data }) => {
        if (event === 'synced') this.update({ undone: withUndone(this.store.state.undone, data.undone) });
        if (event === 'table') this.readResources();
      },
      onConnection: (connection: Connection, failure?: string) => {
        if (this.store.state.conversation === conversation) this.update({ connection, failure });
      },
    });
    return conversation;
  }

  private accept({ event, data }: Schema.WorkflowEvent): void {
    const { summary, live, runNews } = this.store.state;
    if (event === 'commit') this.acceptCommit(data);
    else if (event === 'run') {
      const isNewest = !live || live.id === data.id || live.startedAt <= data.startedAt;
      const nodes = { ...(live?.id === data.id && live.nodes), ...data.nodes };
      this.update({ runNews: runNews + 1, live: isNewest ? { ...data, nodes } : live });
    } else {
      // What a run did while the stream was down is not sent again.
      this.update({ summary: summary && { ...summary, ...data }, runNews: runNews + 1, live: undefined });
      void this.workflows.refresh();
    }
  }

  private acceptCommit(commit: Commit<WorkflowOperation>): void {
    const { turn, undoes, author, edits } = commit;
    const { changed, undone } = this.store.state;
    const isAgents = author.kind === 'agent' && !undoes;
    const earlier = turn === this.highlightedTurn ? changed : [];
    this.highlightedTurn = turn;
    this.copy.follow(commit);
    this.redraw({
      changed: isAgents ? [...earlier, ...edits.flatMap(({ change }) => change.id ?? [])] : [],
      undone: undoes ? withUndone(undone, [undoes]) : undone,
      live: undefined,
    });
  }

  private redraw(change?: Partial<WorkflowState>): void {
    const { workflow, revision, isSettled } = this.copy;
    const ids = new Set(workflow.nodes.map(({ id }) => id));
    const selection = this.store.state.selection.filter((id) => ids.has(id));
    this.update({ workflow, selection, revision: isSettled ? revision : undefined, ...change });
    void validateWorkflow(workflow, this.catalog).then((problems) => this.update({ problems }));
  }

  private update(change: Partial<WorkflowState>): void {
    this.store.set({ ...this.store.state, ...change });
  }
}
