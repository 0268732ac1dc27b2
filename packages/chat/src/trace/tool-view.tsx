import type { ToolActivity } from '@mortise/agent';
import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { Preformatted } from '../controls/preformatted.tsx';
import { useLabels } from '../labels/labels-context.ts';
import { toolLabel } from '../labels/tool-label.ts';
import { shownArguments, statusOf } from './call-facts.ts';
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

export function CallDetails({ activity }: { activity: ToolActivity }): ReactNode {
  const labels = useLabels();
  return (
    <dl className="mortise-call">
      <dt>
        {labels.arguments} <code>{activity.name}</code>
      </dt>
      <dd>
        <Preformatted>{shownArguments(activity)}</Preformatted>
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
