import type { WorkflowNode } from '@mortise/workflows';
import type { ReactNode } from 'react';
import { CopyField } from '../../controls/copy-field.tsx';
import { useWorkflowText } from '../text/use-text.ts';

/** Nothing, unless the node is a webhook. */
export function HookAddress({ node, hookPath }: { node: WorkflowNode; hookPath: string }): ReactNode {
  const text = useWorkflowText();
  if (node.type !== 'webhook') return null;
  return (
    <div className="node-setting">
      <span>{text.settings.address}</span>
      <div className="hook-address">
        <CopyField label={text.settings.address} url={new URL(`${hookPath}/${node.id}`, location.origin).href} />
      </div>
      <small>{text.settings.addressHint}</small>
    </div>
  );
}
