import type { TaskStatus, ToolActivity } from '@mortise/agent';
import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { Preformatted } from '../controls/preformatted.tsx';
import { toolLabel, useLabels } from '../labels/labels-context.ts';
import { Disclosure } from './disclosure.tsx';
import { StatusIcon } from './status-icon.tsx';

interface ToolViewProps {
  activity: ToolActivity;
  /** Whether the turn is still going. A call that it left unanswered must not look busy. */
  running?: boolean;
  label?: string;
}

/** One quiet line, which opens to the call's arguments and result. */
export function ToolView({ activity, running, label }: ToolViewProps): ReactNode {
  const labels = useLabels();
  const status = statusOf(activity, running);
  return (
    <Disclosure
      icon={status === 'completed' ? <Check /> : <StatusIcon status={status} />}
      label={label ?? toolLabel(labels, activity.name, activity.title)}
      note={status === 'call_tool' ? activity.progress?.message : undefined}
    >
      <CallDetails activity={activity} />
    </Disclosure>
  );
}

function statusOf({ result }: ToolActivity, running: boolean | undefined): TaskStatus {
  if (result) return result.isError ? 'failed' : 'completed';
  return running ? 'call_tool' : 'pending';
}

export function CallDetails({ activity }: { activity: ToolActivity }): ReactNode {
  const labels = useLabels();
  return (
    <dl className="mortise-call">
      <dt>
        {labels.arguments} <code>{activity.name}</code>
      </dt>
      <dd>
        <Preformatted>{activity.result ? indented(activity.arguments) : activity.arguments}</Preformatted>
      </dd>
      {activity.result && (
        <>
          <dt>{labels.result}</dt>
          <dd data-failed={activity.result.isError}>
            <Preformatted>{activity.result.text}</Preformatted>
          </dd>
        </>
      )}
    </dl>
  );
}

function indented(json: string): string {
  try {
    return JSON.stringify(JSON.parse(json), null, 2);
  } catch {
    return json; // Malformed arguments are shown as the model wrote them.
  }
}
