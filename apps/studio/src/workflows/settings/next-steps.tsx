import { own } from '@mortise/agent/documents';
import { ERROR_PORT, type Workflow, type WorkflowNode } from '@mortise/workflows';
import { X } from 'lucide-react';
import type { KeyboardEvent, ReactNode } from 'react';
import { IconButton } from '../../controls/buttons.tsx';
import type { Editing } from '../canvas/graph.tsx';
import { NodeIcon } from '../node-icon.tsx';
import { allPorts, isTrigger } from '../node-types.ts';
import { connect, disconnect, type Port, setTargets } from '../operations.ts';
import { nodeTitle, portName, useWorkflowText } from '../text/use-text.ts';

/** No id starts with these. */
const [NEW, END] = ['+', '.'];

interface NextStepsProps {
  workflow: Workflow;
  node: WorkflowNode;
  /** The nodes before it, to which a wire would close a cycle. */
  earlier: WorkflowNode[];
  editing: Editing;
}

/** A node's wires, port by port: the keyboard's way to make and cut them. */
export function NextSteps({ workflow, node, earlier, editing: { edit, add } }: NextStepsProps): ReactNode {
  const text = useWorkflowText();
  const barred = new Set([node, ...earlier]);
  const candidates = workflow.nodes.filter((other) => !barred.has(other) && !isTrigger(other));
  function choose(after: Port, choice: string): void {
    if (choice === NEW) add({ after });
    else void edit(choice === END ? [setTargets(after, [])] : connect(workflow, { ...after, to: choice }));
  }
  return allPorts(node).map((port) => {
    const [from, name, targets] = [{ from: node.id, port }, portName(port, text), own(node.next, port)];
    const resting = targets?.length
      ? text.next.another
      : targets
        ? text.next.ends
        : port === ERROR_PORT
          ? text.next.fails
          : text.next.choose;
    return (
      <div className="next-step" key={port}>
        <span className="truncated">{name}</span>
        <div>
          {workflow.nodes
            .filter(({ id }) => targets?.includes(id))
            .map((target) => (
              <div className="next-target" key={target.id}>
                <NodeIcon type={target.type} />
                <span className="truncated">{nodeTitle(target, text)}</span>
                <IconButton
                  icon={X}
                  label={text.next.cut(name, nodeTitle(target, text))}
                  onClick={() => edit(disconnect(workflow, { ...from, to: target.id }))}
                />
              </div>
            ))}
          <div className="next-choice">
            <select
              className="field"
              aria-label={text.next.wire(name)}
              value=""
              onKeyDown={openOnArrow}
              onChange={({ target }) => choose(from, target.value)}
            >
              <option value="" hidden>
                {resting}
              </option>
              <option value={NEW}>{text.next.create}</option>
              {!targets && <option value={END}>{text.next.ends}</option>}
              {candidates.map((other) => (
                <option key={other.id} value={other.id}>
                  {other.name ? `${other.name} (${other.id})` : nodeTitle(other, text)}
                </option>
              ))}
            </select>
            {targets?.length === 0 && (
              <IconButton
                icon={X}
                label={text.next.cut(name, text.next.ends)}
                onClick={() => edit([setTargets(from, null)])}
              />
            )}
          </div>
        </div>
      </div>
    );
  });
}

/** On a closed list an arrow key would choose the next entry, and here choosing acts at once. */
function openOnArrow(event: KeyboardEvent<HTMLSelectElement>): void {
  if (!event.key.startsWith('Arrow') || !event.currentTarget.showPicker) return;
  event.preventDefault();
  event.currentTarget.showPicker();
}
