import { own } from '@mortise/agent/documents';
import {
  limits,
  type Setting,
  sortNodes,
  tableUseOf,
  type Workflow,
  type WorkflowNode,
  wiresOf,
} from '@mortise/workflows';
import { type ReactNode, useEffect, useMemo } from 'react';
import { canEdit } from '../../accounts/standing.ts';
import { TextField } from '../../editor/properties/text-field.tsx';
import type { Editing } from '../canvas/graph.tsx';
import { NodeIcon } from '../node-icon.tsx';
import { isTrigger, typeOf } from '../node-types.ts';
import type { OpenWorkflow, WorkflowState } from '../open-workflow.ts';
import { setSetting } from '../operations.ts';
import { SidePanel } from '../side-panel.tsx';
import { settingName, typeSummary, typeTitle, useWorkflowText } from '../text/use-text.ts';
import { HookAddress } from './hook-address.tsx';
import { NextSteps } from './next-steps.tsx';
import { ProblemList } from './problem-list.tsx';
import { SettingControl } from './setting-control.tsx';
import './settings.css';

const MOST_READABLE = 8;

interface NodeSettingsProps {
  open: OpenWorkflow;
  state: WorkflowState;
  node: WorkflowNode;
  editing: Editing;
  onClose(): void;
}

/** Drawn from the node type's definition, so a new type needs nothing here. */
export function NodeSettings({ open, state, node, editing, onClose }: NodeSettingsProps): ReactNode {
  const text = useWorkflowText();
  const { workflow, problems, resources, summary } = state;
  const type = typeOf(node);
  const earlier = useMemo(() => nodesBefore(workflow, node.id), [workflow, node.id]);
  const fields = own(resources?.fields, tableUseOf(node, type)?.table ?? '');
  useEffect(() => open.readResources(), [open]);
  const setField = (field: string, value: unknown): Promise<boolean> =>
    open.edit([{ op: 'set', id: node.id, [field]: value }]);

  const control = (
    name: string,
    setting: Setting,
    value: unknown,
    onChange: (value: unknown) => Promise<boolean>,
  ): ReactNode => (
    <div className="node-setting" key={name} data-type={setting.type}>
      <span>
        {settingName(name, text)}
        {setting.required && value === undefined && <em>{text.settings.required}</em>}
      </span>
      <SettingControl
        {...{ setting, value, resources, fields, onChange }}
        label={settingName(name, text)}
        onFault={(message) => open.edits.refuse(message)}
      />
      <small>{own(text.hints, `${node.type}.${name}`) ?? setting.hint}</small>
    </div>
  );

  const heading = (
    <>
      <NodeIcon type={node.type} />
      <TextField
        className="field node-name"
        label={text.settings.name}
        value={node.name ?? ''}
        placeholder={typeTitle(node.type, text)}
        onCommit={(name) => setField('name', name.trim() || null)}
      />
    </>
  );
  return (
    <SidePanel label={text.settings.title} heading={heading} readOnly={!canEdit()} onClose={onClose}>
      <section>
        <p className="secondary">{typeSummary(node.type, text)}</p>
        <ProblemList problems={problems.filter((problem) => problem.node === node.id)} />
        {Object.entries<Setting>(type?.settings ?? {}).map(([name, setting]) =>
          control(name, setting, own(node.settings, name), (value) => open.edit(setSetting(node, name, value))),
        )}
        {summary?.hookPath && <HookAddress node={node} hookPath={summary.hookPath} />}
      </section>
      <section>
        <h3>{text.next.title}</h3>
        <NextSteps {...{ workflow, node, earlier, editing }} />
      </section>
      {!isTrigger(node) && (
        <section className="side-by-side">
          {control('retries', { type: 'number', default: 0, max: limits.retries }, node.retries, (value) =>
            setField('retries', value),
          )}
          {control('timeout', { type: 'number', default: type?.timeout }, node.timeout, (value) =>
            setField('timeout', value),
          )}
        </section>
      )}
      <section>
        <h3>{text.settings.values}</h3>
        <dl className="readable">
          <dt>input</dt>
          <dd>{text.settings.input}</dd>
          {[...earlier.filter((other) => !isTrigger(other)).slice(-MOST_READABLE), node].map((other) => (
            <div key={other.id}>
              <dt>{other.id}</dt>
              <dd>{other === node ? text.settings.gives(type?.output ?? '') : typeOf(other)?.output}</dd>
            </div>
          ))}
        </dl>
        <small>{text.settings.valuesHint}</small>
      </section>
    </SidePanel>
  );
}

/** Those from which a path leads to it, the nearest last. */
function nodesBefore({ nodes }: Workflow, id: string): WorkflowNode[] {
  const reaching = new Set([id]);
  const { order } = sortNodes(new Map(nodes.map((node) => [node.id, node])));
  return order
    .reverse()
    .filter((node) => wiresOf(node).some(({ to }) => reaching.has(to)) && reaching.add(node.id))
    .reverse();
}
