import { own, toList } from '@mortise/agent/documents';
import type { Setting, WorkflowNode } from '@mortise/workflows';
import { type ReactNode, useEffect, useState } from 'react';
import { Button } from '../controls/buttons.tsx';
import { FormDialog } from '../controls/form-dialog.tsx';
import { NodeIcon } from './node-icon.tsx';
import { gistOf, typeOf } from './node-types.ts';
import type { OpenWorkflow, WorkflowState } from './open-workflow.ts';
import { HookAddress } from './settings/hook-address.tsx';
import { ProblemList } from './settings/problem-list.tsx';
import { typeTitle, useWorkflowText } from './text/use-text.ts';

interface ActivationDialogProps {
  open: OpenWorkflow;
  state: WorkflowState;
  onClose(): void;
}

/** What will start the workflow and what it will then do, for the person who allows that. */
export function ActivationDialog({ open, state, onClose }: ActivationDialogProps): ReactNode {
  const text = useWorkflowText();
  const { summary, problems } = state;
  // The draft is held still while it is read. If an agent changes it meanwhile, the server refuses.
  const [seen, setSeen] = useState(state);
  if (seen.revision === undefined && state.revision !== undefined) setSeen(state);
  useEffect(() => open.readResources(), [open]);
  const { workflow, revision } = seen;
  const active = summary?.activeRevision ?? undefined;
  const isCurrent = active !== undefined && active === revision;

  const listed = (title: string, nodes: WorkflowNode[]): ReactNode =>
    nodes.length > 0 && (
      <section>
        <h3>{title}</h3>
        <ul>
          {nodes.map((node) => (
            <li key={node.id}>
              <NodeIcon type={node.type} />
              <div>
                {typeTitle(node.type, text)}
                <small>{reachOf(node)}</small>
                <HookAddress node={node} hookPath={summary?.hookPath ?? ''} />
              </div>
            </li>
          ))}
        </ul>
      </section>
    );
  const inGroup = (group: string): WorkflowNode[] => workflow.nodes.filter((node) => typeOf(node)?.group === group);

  return (
    <FormDialog
      className="activation"
      title={isCurrent ? text.activation.isActive : text.activation.title}
      confirm={active === undefined ? text.activation.activate : text.activation.update}
      failureTitle={text.failed}
      disabled={isCurrent || revision === undefined || problems.length > 0}
      extra={(attempt) =>
        active !== undefined && (
          <Button onClick={() => attempt(() => open.activate(undefined))}>{text.activation.deactivate}</Button>
        )
      }
      onSubmit={() => open.activate(revision)}
      onClose={onClose}
    >
      <p className="secondary">{text.activation.intro}</p>
      <ProblemList
        problems={problems}
        onShow={(id) => {
          open.select([id]);
          onClose();
        }}
      />
      {listed(text.activation.starts, inGroup('trigger'))}
      {listed(text.activation.does, inGroup('action'))}
    </FormDialog>
  );
}

/** Also what it names and how it uses that, such as an agent's tools, or that a row is removed and not added. */
function reachOf(node: WorkflowNode): string {
  const settings = Object.entries<Setting>(typeOf(node)?.settings ?? {});
  const chosen = settings.flatMap(([name, setting]) =>
    setting.names || setting.options ? toList(own(node.settings, name)) : [],
  );
  return [...new Set([gistOf(node), ...chosen])].filter(Boolean).join(' · ');
}
