import { Problem, useAttempt } from '@mortise/chat';
import type { NodeRun, RunDetail, RunSummary } from '@mortise/server/workflows';
import { emptyWorkflow, OUT_PORT } from '@mortise/workflows';
import { ReactFlowProvider } from '@xyflow/react';
import { ArrowLeft, RotateCw } from 'lucide-react';
import { type ReactNode, useCallback, useMemo, useState } from 'react';
import { Button, IconButton } from '../../controls/buttons.tsx';
import { Loading } from '../../controls/placeholder.tsx';
import { Time } from '../../controls/time.tsx';
import { useText } from '../../preferences/preferences.ts';
import type { Progress } from '../canvas/elements.ts';
import { Graph } from '../canvas/graph.tsx';
import { ApprovalCard } from '../list/inbox-dialog.tsx';
import { useWorkflowsState } from '../list/use-workflows.ts';
import type { Workflows } from '../list/workflows.ts';
import { NodeIcon, StatusIcon } from '../node-icon.tsx';
import { SidePanel } from '../side-panel.tsx';
import { nodeTitle, portName, useWorkflowText } from '../text/use-text.ts';
import { Duration } from './duration.tsx';
import { useFresh } from './use-fresh.ts';
import './runs.css';

interface RunViewProps {
  workflows: Workflows;
  id: string;
  news: number;
  /** With no id, the list of runs. */
  onOpen(id: string | undefined): void;
  onEnter(): void;
}

/** A run on the graph as it was then, beside what each node got and gave. */
export function RunView({ workflows, id, news, onOpen, onEnter }: RunViewProps): ReactNode {
  const [text, common] = [useWorkflowText(), useText()];
  const { api } = workflows;
  const path = `/workflow-runs/${encodeURIComponent(id)}`;
  const {
    value: run,
    failure,
    reload,
  } = useFresh(
    useCallback(() => api.json<RunDetail>('GET', path), [api, path]),
    news,
  );
  const [selection, setSelection] = useState<string[]>([]);
  const [node] = selection;
  // A long run leaves out its middle, so a node's own passes are asked for.
  const isPartial = Boolean(run?.omitted);
  const { value: passes } = useFresh(
    useCallback(
      async () =>
        node && isPartial ? api.json<RunDetail>('GET', `${path}?${new URLSearchParams({ node })}`) : undefined,
      [api, path, node, isPartial],
    ),
    news,
  );
  const workflow = useMemo(() => run?.workflow ?? emptyWorkflow(), [run?.workflowId]);
  const scene = useMemo(
    () => ({ workflow, selection, progress: run && progressOf(run), focus: run && stoppedAt(run) }),
    [workflow, selection, run],
  );
  const approvals = useWorkflowsState(workflows).inbox?.approvals.filter(({ runId }) => runId === id);
  const attempt = useAttempt();
  const act = (action: 'retry' | 'cancel'): Promise<void> =>
    attempt.run(async () => {
      onOpen((await api.json<RunSummary>('POST', `${path}/${action}`)).id);
      reload();
      await workflows.refresh();
    });

  const failed = workflow.nodes.find(({ id }) => id === run?.error?.node);
  const listed = (node && passes) || run;
  const records = listed?.nodes.filter((record) => !node || record.node === node) ?? [];
  const heading = (
    <>
      <IconButton
        icon={ArrowLeft}
        label={node ? text.runs.allSteps : text.runs.all}
        onClick={() => (node ? setSelection([]) : onOpen(undefined))}
      />
      <h2 className="truncated">{run && text.runs.sources[run.source]}</h2>
      {run && <Time at={run.startedAt} />}
    </>
  );
  return (
    <>
      <ReactFlowProvider>
        <Graph scene={scene} onSelect={setSelection} onEnter={onEnter} />
      </ReactFlowProvider>
      <SidePanel label={text.runs.run} heading={heading}>
        {failure ? <Problem title={common.notLoaded} detail={failure} /> : !run && <Loading />}
        {run && (
          <section>
            <div className="run-state" role="status">
              <StatusIcon status={run.status} />
              <strong>
                <Duration run={run} />
              </strong>
              {run.endedAt === null && (
                <Button writes busy={attempt.busy} onClick={() => act('cancel')}>
                  {text.runs.cancel}
                </Button>
              )}
            </div>
            {run.error && (
              <Problem
                title={text.runs.failedAt(failed ? nodeTitle(failed, text) : run.error.node)}
                detail={run.error.message}
              >
                {run.status === 'failed' && run.source !== 'test' && (
                  <Button writes busy={attempt.busy} onClick={() => act('retry')}>
                    <RotateCw />
                    {text.runs.retry}
                  </Button>
                )}
              </Problem>
            )}
            {attempt.failure && <Problem title={text.failed} detail={attempt.failure} />}
            {run.nodes.some(({ simulated }) => simulated) && <small>{text.runs.simulatedHint}</small>}
            {run.endedAt === null &&
              approvals?.map((approval) => (
                <ApprovalCard key={approval.id} workflows={workflows} approval={approval} />
              ))}
          </section>
        )}
        {run && (
          <div className="run-steps" key={node}>
            {records.map((record, index) => (
              <Step key={record.key} {...{ run, record }} isOpen={node !== undefined && index === records.length - 1} />
            ))}
            {node && records.length === 0 && <p>{text.runs.notReached(node)}</p>}
            {Boolean(listed?.omitted) && <p>{text.runs.omitted(listed?.omitted ?? 0)}</p>}
          </div>
        )}
      </SidePanel>
    </>
  );
}

function Step({ run, record, isOpen }: { run: RunDetail; record: NodeRun; isOpen: boolean }): ReactNode {
  const text = useWorkflowText();
  const [open, setOpen] = useState(isOpen);
  const { key, status, port = OUT_PORT, input, output, error, tries = 1, simulated } = record;
  const node = record.workflow === run.workflowId ? run.workflow.nodes.find(({ id }) => id === record.node) : undefined;
  const notes = [
    key.split('/').slice(1, -1).join('/'),
    port !== OUT_PORT && portName(port, text),
    tries > 1 && text.runs.tries(tries),
    simulated && text.runs.simulated,
  ];
  const shown = (label: string, value: unknown): ReactNode =>
    value !== undefined && (
      <figure>
        <figcaption>{label}</figcaption>
        <pre>{typeof value === 'string' ? value : JSON.stringify(value, null, 2)}</pre>
      </figure>
    );
  return (
    <details open={open} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        <NodeIcon type={node?.type ?? 'sub_workflow'} />
        <span className="truncated">{node ? nodeTitle(node, text) : record.node}</span>
        <small className="truncated">{notes.filter(Boolean).join(' · ')}</small>
        <StatusIcon status={status} />
      </summary>
      {open && (
        <>
          {shown(text.runs.input, input)}
          {error === undefined ? shown(text.runs.output, output) : shown(text.runs.error, error)}
        </>
      )}
    </details>
  );
}

/** The node that a run failed at, or waits at. */
function stoppedAt({ error, nodes, workflowId }: RunDetail): string | undefined {
  return error?.node ?? nodes.findLast(({ workflow, status }) => workflow === workflowId && status === 'waiting')?.node;
}

function progressOf({ nodes, workflowId }: RunDetail): Progress {
  const own = nodes.filter(({ workflow }) => workflow === workflowId);
  const ports: Progress['ports'] = new Map();
  for (const { node, port } of own) ports.set(node, (ports.get(node) ?? new Set<string | undefined>()).add(port));
  return { statuses: Object.fromEntries(own.map(({ node, status }) => [node, status])), ports };
}
