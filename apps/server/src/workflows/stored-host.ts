import {
  builtinNodeTypes,
  type NodeRecord,
  NotReady,
  openWorkflowEditor,
  type RunLog,
  type RunLogs,
  releaseWorkflow,
  type WorkflowHost,
} from '@mortise/workflows';
import { pageIdsByName } from '../publishing/page-names.ts';
import { Refusal } from '../refusal.ts';
import type { Workspace } from '../store/store.ts';
import type { ResourceList } from './api/schemas.ts';
import type { Machine } from './host.ts';
import { effectsIn } from './runs/workspace-effects.ts';
import { mainNodes, mainRevision } from './store/releases.ts';

export interface StoredHost extends WorkflowHost {
  runs: RunLogs;
  resources(): Promise<ResourceList>;
}

/** A workspace's workflows, with what this machine offers them. */
export function storedWorkflowHost(workspace: Workspace, machine: Machine): StoredHost {
  const { workflows, tables, pages } = workspace;
  return {
    nodeTypes: builtinNodeTypes,
    read: (id) => workflows.read(id),
    commitsAfter: (id, revision) => workflows.commitsAfter(id, revision),
    append: (id, commit, workflow) => workflows.append(id, commit, workflow),
    watch: (id, listener) => workflows.subscribe(id, ({ kind }) => kind === 'commit' && listener()),
    async resources() {
      const schemas = await tables.schemas();
      return {
        ...(await machine.resources()),
        table: schemas.map(({ name }) => name),
        fields: Object.fromEntries(schemas.map(({ name, fields }) => [name, fields.map((field) => field.name)])),
        workflow: await workflows.names(),
        page: [...(await pageIdsByName(pages)).keys()],
      };
    },
    sandbox: machine.sandbox,
    effects: effectsIn(workspace, machine.effects),
    runs: storedLogs(workspace),
  };
}

/** Pins the draft with its sub-workflows and pages. No tool leads here: only a person activates. */
export async function activate(workspace: Workspace, machine: Machine, id: string, revision: number): Promise<void> {
  const release = await releaseWorkflow(storedWorkflowHost(workspace, machine), id).catch((error) => {
    throw error instanceof NotReady ? new Refusal('edit_refused', error.message) : error;
  });
  if (mainRevision(release) !== revision) {
    throw new Refusal(
      'changed_meanwhile',
      'The workflow has changed since you looked at it. Look again, then activate it.',
    );
  }
  const ids = await pageIdsByName(workspace.pages);
  const pages = mainNodes(release).flatMap(({ id: node, type, settings }) =>
    type === 'page_event' ? [[node, ids.get(String(settings?.page))]] : [],
  );
  await workspace.releases.setActive(id, { ...release, pages: Object.fromEntries(pages) });
}

function storedLogs({ workflows, runHistory }: Workspace): RunLogs {
  return {
    async save(log: RunLog): Promise<void> {
      const { workflow: id, revision } = log;
      // The draft may have been edited while the test ran.
      const now = await workflows.read(id);
      const editor = openWorkflowEditor(now.document);
      const since = (await workflows.commitsAfter(id, revision)).filter((commit) => commit.revision <= now.revision);
      for (const { inverse } of since.flatMap(({ edits }) => edits).reverse()) editor.apply(inverse);
      await runHistory.addTest(log, { main: id, workflows: { [id]: { document: editor.document, revision } } });
    },
    async find(workflow: string, id?: string): Promise<RunLog | undefined> {
      const [run] = id === undefined ? (await runHistory.list(workflow, 1)).runs : await runHistory.find([id]);
      if (run?.workflowId !== workflow) return undefined;
      const { nodes, revision, status, error, endedAt } = await runHistory.detail(run.id);
      const failure = status === 'cancelled' ? { message: 'A person cancelled it.' } : error;
      const outcome =
        endedAt === null ? undefined : { now: endedAt, error: failure ? { node: 'no node', ...failure } : undefined };
      return { id: run.id, workflow, revision, outcome, records: nodes.filter(({ port }) => port) as NodeRecord[] };
    },
  };
}
