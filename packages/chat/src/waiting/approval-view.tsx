import type { ValidCall } from '@mortise/agent';
import { ShieldAlert } from 'lucide-react';
import type { MouseEvent, ReactNode } from 'react';
import { Preformatted } from '../controls/preformatted.tsx';
import { useLabels } from '../labels/labels-context.ts';
import { toolLabel } from '../labels/tool-label.ts';
import { Problem } from '../outcome/problem.tsx';
import { useAttempt } from '../outcome/use-attempt.ts';

interface ApprovalViewProps {
  call: ValidCall;
  onAnswer(approved: boolean): Promise<void>;
}

/** Asks whether a tool may run. Every argument is shown in full, since that is what the person approves. */
export function ApprovalView({ call, onAnswer }: ApprovalViewProps): ReactNode {
  const labels = useLabels();
  const answering = useAttempt();
  const answer = (approved: boolean, { detail: clicks }: MouseEvent): void => {
    // The second half of a double click would land on the next approval, unread.
    if (clicks < 2) void answering.run(() => onAnswer(approved));
  };
  return (
    <section className="mortise-wait" aria-label={labels.approval}>
      <header>
        <ShieldAlert />
        {labels.allowTool(toolLabel(labels, call.name))}
      </header>
      <dl className="mortise-call">
        {Object.entries(call.args).map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>
              <Preformatted>{typeof value === 'string' ? value : JSON.stringify(value, null, 2)}</Preformatted>
            </dd>
          </div>
        ))}
      </dl>
      <fieldset className="mortise-choices" disabled={answering.busy}>
        <button type="button" className="mortise-button" data-primary onClick={(event) => answer(true, event)}>
          {labels.allow}
        </button>
        <button type="button" className="mortise-button" onClick={(event) => answer(false, event)}>
          {labels.decline}
        </button>
      </fieldset>
      {answering.failure && <Problem title={labels.notAnswered} detail={answering.failure} />}
    </section>
  );
}
