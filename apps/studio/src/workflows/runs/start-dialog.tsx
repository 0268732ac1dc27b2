import { messageOf } from '@mortise/agent';
import { isRecord } from '@mortise/agent/documents';
import type { RunSummary } from '@mortise/server/workflows';
import type { Workflow } from '@mortise/workflows';
import { type ReactNode, useState } from 'react';
import { Choice } from '../../controls/choice.tsx';
import { LinesField } from '../../controls/fields.tsx';
import { FormDialog } from '../../controls/form-dialog.tsx';
import { isTrigger, typeOf } from '../node-types.ts';
import type { OpenWorkflow, WorkflowState } from '../open-workflow.ts';
import { nodeTitle, useWorkflowText } from '../text/use-text.ts';

interface StartDialogProps {
  open: OpenWorkflow;
  state: WorkflowState;
  /** A test runs the draft. Otherwise the active version runs. */
  isTest: boolean;
  /** The input that was last sent. */
  remembered: string | undefined;
  onStarted(runId: string, input: string): void;
  onClose(): void;
}

export function StartDialog({ open, state, isTest, remembered, onStarted, onClose }: StartDialogProps): ReactNode {
  const text = useWorkflowText();
  const { workflow, revision } = state;
  const [effects, setEffects] = useState<'simulated' | 'real'>('simulated');
  // Real effects are allowed for the draft that the person was looking at when they chose them.
  const [allowed, setAllowed] = useState<number>();
  const [answer, setAnswer] = useState<'approved' | 'rejected'>('approved');
  const approvals = isTest ? workflow.nodes.filter((node) => typeOf(node)?.asksPerson) : [];
  const triggers = workflow.nodes.filter(isTrigger);

  async function start({ trigger, input = '', mocks = '' }: Record<string, string>): Promise<void> {
    const read = (label: string, typed: string): unknown => {
      try {
        return typed.trim() ? JSON.parse(typed) : undefined;
      } catch (error) {
        throw new Error(text.settings.notJson(label, messageOf(error)));
      }
    };
    const decision = { approved: answer === 'approved', by: '', comment: '' };
    const answers = Object.fromEntries(approvals.map(({ id }) => [id, decision]));
    const typed = read(text.start.mocks, mocks) ?? {};
    const request = {
      trigger,
      input: read(text.start.input, input),
      mocks: isRecord(typed) ? { ...answers, ...typed } : typed,
      liveRevision: allowed,
    };
    onStarted(
      (await open.api.json<RunSummary>('POST', `${open.path}/${isTest ? 'tests' : 'runs'}`, request)).id,
      input,
    );
  }

  return (
    <FormDialog
      className="start-form"
      title={isTest ? text.start.test : text.start.now}
      confirm={text.start.run}
      failureTitle={text.start.failed}
      disabled={revision === undefined}
      onSubmit={start}
      onClose={onClose}
    >
      {triggers.length > 1 && (
        <label className="labelled-field">
          {text.start.trigger}
          <select className="field" name="trigger">
            {triggers.map((node) => (
              <option key={node.id} value={node.id}>
                {nodeTitle(node, text)}
              </option>
            ))}
          </select>
        </label>
      )}
      <LinesField label={text.start.input} name="input" rows={7} defaultValue={remembered ?? blankInput(workflow)} />
      {isTest && (
        <>
          <details>
            <summary>{text.start.mocks}</summary>
            <LinesField
              label={text.start.mocksHint}
              name="mocks"
              placeholder='{"http1": {"status": 200, "body": {}}}'
            />
          </details>
          {approvals.length > 0 && (
            <Choice
              label={text.start.approvals}
              value={answer}
              onChange={setAnswer}
              options={[
                { value: 'approved', label: text.start.approved },
                { value: 'rejected', label: text.start.rejected },
              ]}
            />
          )}
          <Choice
            label={text.start.effects}
            value={effects}
            onChange={(chosen) => {
              setEffects(chosen);
              setAllowed(chosen === 'real' ? revision : undefined);
            }}
            options={[
              { value: 'simulated', label: text.start.simulated },
              { value: 'real', label: text.start.real },
            ]}
          />
        </>
      )}
      <p className="secondary">{text.start.hints[isTest ? effects : 'active']}</p>
    </FormDialog>
  );
}

/** With every field that a setting reads from `input`, for the person to fill in. */
function blankInput({ nodes }: Workflow): string {
  type Fields = Map<string, Fields>;
  const input: Fields = new Map();
  const settings = JSON.stringify(nodes.map((node) => node.settings));
  for (const [, path = '', isCall] of settings.matchAll(/\binput\.([\p{L}\d_.]+)(\()?/gu)) {
    let fields = input;
    for (const name of path.split('.').slice(0, isCall ? -1 : undefined)) {
      if (!name || name === 'length') break;
      fields = fields.set(name, fields.get(name) ?? new Map()).get(name) as Fields;
    }
  }
  const plain = (_name: string, fields: Fields): unknown =>
    fields.size > 0 || fields === input ? Object.fromEntries(fields) : '';
  return JSON.stringify(input, plain, 2);
}
