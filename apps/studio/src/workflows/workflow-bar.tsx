import { FlaskConical, Redo2, TriangleAlert, Undo2 } from 'lucide-react';
import { type ReactNode, useSyncExternalStore } from 'react';
import { Button, IconButton, Spinner } from '../controls/buttons.tsx';
import { Choice } from '../controls/choice.tsx';
import { useEditorText } from '../editor/phrases.ts';
import { useText } from '../preferences/preferences.ts';
import { StatusIcon } from './node-icon.tsx';
import type { OpenWorkflow, WorkflowState } from './open-workflow.ts';
import { useWorkflowText } from './text/use-text.ts';

export type Tab = 'draft' | 'runs';

interface WorkflowBarProps {
  open: OpenWorkflow;
  state: WorkflowState;
  tab: Tab;
  onTab(tab: Tab): void;
  onRun(id: string): void;
  onProblems(): void;
  onDialog(dialog: 'test' | 'activation'): void;
}

export function WorkflowBar({ open, state, tab, onTab, onRun, onProblems, onDialog }: WorkflowBarProps): ReactNode {
  const [text, phrases, common] = [useWorkflowText(), useEditorText(), useText()];
  const { edits } = open;
  const { done, undone, isStalled } = useSyncExternalStore(edits.store.subscribe, edits.store.getSnapshot);
  const { summary, revision, workflow, problems, live } = state;
  const isEmpty = workflow.nodes.length === 0;
  const active = summary?.activeRevision ?? undefined;
  const isCurrent = active !== undefined && active === revision;
  const isDraft = tab === 'draft';
  return (
    <header className="bar workflow-bar">
      <Choice
        label={common.view}
        value={tab}
        onChange={onTab}
        options={[
          { value: 'draft', label: text.bar.editor },
          { value: 'runs', label: text.runs.title },
        ]}
      />
      <div className="workflow-notes">
        {isStalled && (
          <span className="canvas-activity" role="status">
            <Spinner />
            {phrases.stalled}
          </span>
        )}
        {isDraft && !isEmpty && problems.length > 0 && (
          <Button data-quiet data-warning aria-label={text.bar.problems(problems.length)} onClick={onProblems}>
            <TriangleAlert />
            {problems.length}
          </Button>
        )}
        {isDraft && live && (
          <Button data-quiet onClick={() => onRun(live.id)}>
            <StatusIcon status={live.status} />
            <span className="roomy">{text.bar.latestRun}</span>
          </Button>
        )}
      </div>
      {isDraft && (
        <>
          <IconButton
            writes
            icon={Undo2}
            label={phrases.undo}
            disabled={done.length === 0}
            onClick={() => edits.undo()}
          />
          <IconButton
            writes
            className="roomy"
            icon={Redo2}
            label={phrases.redo}
            disabled={undone.length === 0}
            onClick={() => edits.redo()}
          />
        </>
      )}
      <Button writes disabled={isEmpty} onClick={() => onDialog('test')}>
        <FlaskConical className="roomy" />
        {text.bar.test}
      </Button>
      <Button
        writes
        tone={isCurrent ? undefined : 'primary'}
        disabled={isEmpty && active === undefined}
        onClick={() => onDialog('activation')}
      >
        {isCurrent && <span className="status-dot" data-status="completed" />}
        {isCurrent ? text.bar.active : active === undefined ? text.activation.activate : text.activation.update}
      </Button>
    </header>
  );
}
