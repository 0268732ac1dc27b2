import { ERROR_PORT, OUT_PORT } from '@mortise/workflows';
import { Handle, type NodeProps, Position } from '@xyflow/react';
import { Plus, TriangleAlert } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { NodeIcon, StatusIcon } from '../node-icon.tsx';
import { isTrigger } from '../node-types.ts';
import { portName, problemText, typeTitle, useWorkflowText } from '../text/use-text.ts';
import type { CardNode } from './elements.ts';

function NodeCard({ id, data, isConnectable }: NodeProps<CardNode>): ReactNode {
  const text = useWorkflowText();
  const { type, name, gist, ports, status, isChanged } = data;
  const problem = data.problem && problemText(data.problem, text);
  const title = typeTitle(type, text);
  return (
    <div className="node-card" data-status={status} data-changed={isChanged} data-faulty={problem !== undefined}>
      {!isTrigger(data) && <Handle type="target" position={Position.Top} isConnectableStart={false} />}
      <NodeIcon type={type} />
      <div className="node-text">
        <strong className="truncated">{name || title}</strong>
        <small className="truncated">{gist || (name ? title : id)}</small>
      </div>
      {status && status !== 'skipped' && <StatusIcon status={status} />}
      {problem && (
        <span className="node-problem" role="img" aria-label={problem} title={problem}>
          <TriangleAlert />
        </span>
      )}
      {ports.map((port) => (
        <Handle
          key={port.name}
          id={port.name}
          type="source"
          position={port.name === ERROR_PORT ? Position.Right : Position.Bottom}
          className="port"
          style={{ left: port.x, top: port.y }}
          isConnectable={isConnectable}
          title={isConnectable ? text.canvas.portHint(portName(port.name, text)) : undefined}
          data-state={port.state}
        >
          {port.name === OUT_PORT || port.name === ERROR_PORT ? (
            <i>
              <Plus />
            </i>
          ) : (
            <span className="truncated">{portName(port.name, text)}</span>
          )}
        </Handle>
      ))}
    </div>
  );
}

export const Card = memo(NodeCard);
