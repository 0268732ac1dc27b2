import { ReactFlowProvider } from '@xyflow/react';
import { CircleCheck, Plus, Workflow } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { canEdit } from '../accounts/standing.ts';
import { Button } from '../controls/buttons.tsx';
import { Loading, Placeholder } from '../controls/placeholder.tsx';
import { useShortcuts } from '../data/use-shortcuts.ts';
import { EditNotice } from '../editor/edit-notice.tsx';
import { ActivationDialog } from './activation-dialog.tsx';
import { type Editing, Graph, type Opening } from './canvas/graph.tsx';
import { NodePicker } from './canvas/node-picker.tsx';
import { useWorkflowsState } from './list/use-workflows.ts';
import type { Workflows } from './list/workflows.ts';
import type { OpenWorkflow, WorkflowState } from './open-workflow.ts';
import { freeId } from './operations.ts';
import { RunList } from './runs/run-list.tsx';
import { RunView } from './runs/run-view.tsx';
import { StartDialog } from './runs/start-dialog.tsx';
import { NodeSettings } from './settings/node-settings.tsx';
import { ProblemList } from './settings/problem-list.tsx';
import { SidePanel } from './side-panel.tsx';
import { useWorkflowText } from './text/use-text.ts';
import { type Tab, WorkflowBar } from './workflow-bar.tsx';
import './workflow-view.css';

interface WorkflowViewProps {
  workflows: Workflows;
  open: OpenWorkflow;
  state: WorkflowState;
}

/** The draft with its settings, or the runs. */
export function WorkflowView({ workflows, open, state }: WorkflowViewProps): ReactNode {
  const text = useWorkflowText();
  const { summary, workflow, selection, problems, changed, live, runNews, connection } = state;
  const [{ tab, run }, show] = useState<{ tab: Tab; run?: string }>({ tab: 'draft' });
  const [dialog, setDialog] = useState<'test' | 'start' | 'activation' | Opening>();
  const [listsProblems, setListsProblems] = useState(false);
  const [lastInput, setLastInput] = useState<string>();
  const closeDialog = (): void => setDialog(undefined);
  const showRun = (id: string | undefined): void => show({ tab: 'runs', run: id });

  const destination = useWorkflowsState(workflows).open;
  useEffect(() => {
    show({ tab: destination?.run ? 'runs' : 'draft', run: destination?.run });
    if (destination?.node) open.select([destination.node]);
  }, [open, destination]);

  const area = useShortcuts((key, shift) => {
    if (tab !== 'draft' || (key !== 'z' && key !== 'y')) return undefined;
    return key === 'y' || shift ? () => open.edits.redo() : () => open.edits.undo();
  });
  const focus = (selector: string): void => area.current?.querySelector<HTMLElement>(selector)?.focus();
  const enterPanel = (): void => focus('.side-panel');
  const closePanel = (): void => {
    open.select([]);
    focus('.react-flow');
  };

  const editing: Editing = { edit: (ops) => open.edit(ops), add: setDialog };
  async function add(type: string, { after, position }: Opening): Promise<void> {
    const id = freeId(workflow, type);
    const settings = type === 'schedule' ? { timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone } : undefined;
    if (await open.edit([{ op: 'add', id, type, settings, position, after: after && `${after.from}.${after.port}` }]))
      open.select([id]);
    focus('.react-flow');
  }

  const statuses = live?.nodes;
  const scene = useMemo(
    () => ({ workflow, selection, problems, changed, progress: statuses && { statuses } }),
    [workflow, selection, problems, changed, statuses],
  );
  const node = selection.length === 1 ? workflow.nodes.find(({ id }) => id === selection[0]) : undefined;

  function panel(): ReactNode {
    if (tab === 'runs') {
      const onStart = summary?.activeRevision === null ? undefined : (): void => setDialog('start');
      return <RunList open={open} news={runNews} onOpen={showRun} onStart={onStart} />;
    }
    if (node) return <NodeSettings key={node.id} {...{ open, state, node, editing }} onClose={closePanel} />;
    return (
      listsProblems && (
        <SidePanel
          label={text.problems.title}
          heading={<h2>{text.problems.title}</h2>}
          onClose={() => setListsProblems(false)}
        >
          <section>
            <ProblemList problems={problems} onShow={(id) => open.select([id])} />
            {problems.length === 0 && <Placeholder icon={CircleCheck} {...text.problems.none} />}
          </section>
        </SidePanel>
      )
    );
  }

  return (
    <section className="workflow-view" ref={area} aria-label={text.title}>
      <WorkflowBar
        {...{ open, state, tab }}
        onTab={(chosen) => show({ tab: chosen })}
        onRun={showRun}
        onProblems={() => {
          open.select([]);
          setListsProblems(true);
        }}
        onDialog={setDialog}
      />
      <div className="workflow-body">
        {!summary ? (
          connection !== 'failed' && <Loading />
        ) : run ? (
          <RunView key={run} id={run} workflows={workflows} news={runNews} onOpen={showRun} onEnter={enterPanel} />
        ) : (
          <>
            <ReactFlowProvider>
              <Graph
                scene={scene}
                editing={tab === 'draft' && canEdit() ? editing : undefined}
                onSelect={(ids) => open.select(ids)}
                onEnter={enterPanel}
              />
            </ReactFlowProvider>
            {tab === 'draft' && workflow.nodes.length === 0 && (
              <Placeholder icon={Workflow} {...text.empty}>
                <Button writes onClick={() => setDialog({})}>
                  <Plus />
                  {text.addTrigger}
                </Button>
              </Placeholder>
            )}
            {panel()}
          </>
        )}
        <EditNotice edits={open.edits} />
      </div>
      {typeof dialog === 'object' && (
        <NodePicker withTriggers={!dialog.after} onPick={(type) => add(type, dialog)} onClose={closeDialog} />
      )}
      {dialog === 'activation' && <ActivationDialog open={open} state={state} onClose={closeDialog} />}
      {(dialog === 'test' || dialog === 'start') && (
        <StartDialog
          {...{ open, state }}
          isTest={dialog === 'test'}
          remembered={lastInput}
          onStarted={(id, input) => {
            setLastInput(input);
            showRun(id);
          }}
          onClose={closeDialog}
        />
      )}
    </section>
  );
}
