import { own } from '@mortise/agent/documents';
import type { Status } from '@mortise/server/workflows';
import {
  Ban,
  Bot,
  Box,
  Braces,
  CalendarClock,
  Check,
  Code,
  DatabaseSearch,
  DatabaseZap,
  GitFork,
  Globe,
  Hourglass,
  LoaderCircle,
  type LucideIcon,
  Merge,
  MousePointerClick,
  Network,
  Play,
  Repeat,
  Reply,
  Sparkles,
  Split,
  Timer,
  UserCheck,
  Webhook,
  Workflow,
  Wrench,
  X,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { useWorkflowText } from './text/use-text.ts';

const LOOKS: Record<string, [LucideIcon, hue: string]> = {
  manual: [Play, 'trigger'],
  page_event: [MousePointerClick, 'trigger'],
  webhook: [Webhook, 'trigger'],
  schedule: [CalendarClock, 'trigger'],
  condition: [Split, 'flow'],
  switch: [Network, 'flow'],
  loop: [Repeat, 'flow'],
  parallel: [GitFork, 'flow'],
  join: [Merge, 'flow'],
  delay: [Timer, 'flow'],
  set: [Braces, 'data'],
  code: [Code, 'data'],
  table_read: [DatabaseSearch, 'data'],
  table_write: [DatabaseZap, 'data'],
  http: [Globe, 'outside'],
  tool: [Wrench, 'outside'],
  sub_workflow: [Workflow, 'outside'],
  respond: [Reply, 'outside'],
  llm: [Sparkles, 'model'],
  agent: [Bot, 'model'],
  approval: [UserCheck, 'person'],
};

export function NodeIcon({ type }: { type: string }): ReactNode {
  const [Icon, hue] = own(LOOKS, type) ?? [Box, 'outside'];
  return (
    <span className="node-icon" data-hue={hue}>
      <Icon />
    </span>
  );
}

const STATUS_ICONS = { running: LoaderCircle, waiting: Hourglass, completed: Check, failed: X, cancelled: Ban };

export function StatusIcon({ status }: { status: Status }): ReactNode {
  const label = useWorkflowText().statuses[status];
  const Icon = STATUS_ICONS[status];
  return (
    <span className="status-icon" data-status={status} role="img" aria-label={label} title={label}>
      <Icon className={status === 'running' ? 'spinner' : undefined} />
    </span>
  );
}
