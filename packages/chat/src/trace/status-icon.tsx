import type { TaskStatus } from '@mortise/agent';
import { Circle, CircleCheck, CircleDashed, CircleDotDashed, CircleX, LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLabels } from '../labels/labels-context.ts';

const ICONS = {
  pending: Circle,
  reasoning: CircleDashed,
  call_tool: LoaderCircle,
  observing: CircleDotDashed,
  completed: CircleCheck,
  failed: CircleX,
};

export function StatusIcon({ status }: { status: TaskStatus }): ReactNode {
  const Icon = ICONS[status];
  return <Icon className="mortise-status" data-status={status} role="img" aria-label={useLabels().status[status]} />;
}
