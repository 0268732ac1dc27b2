import type { Change } from '@mortise/agent';
import { ArrowUpDown, Minus, Pencil, Play, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useLabels } from '../labels/labels-context.ts';

const ICONS = { added: Plus, changed: Pencil, moved: ArrowUpDown, removed: Minus, ran: Play };
const SHOWN_AT_FIRST = 5;

export function ChangesView({ changes, onReveal }: { changes: Change[]; onReveal?(change: Change): void }): ReactNode {
  const labels = useLabels();
  const [expanded, setExpanded] = useState(false);
  // A button that hides a single line saves nothing.
  const shown = expanded || changes.length <= SHOWN_AT_FIRST + 1 ? changes : changes.slice(0, SHOWN_AT_FIRST);
  return (
    <ul className="mortise-changes">
      {shown.map((change, index) => (
        <li key={index}>
          {onReveal && change.id !== undefined && change.action !== 'removed' ? (
            <button type="button" onClick={() => onReveal(change)}>
              <ChangeLine change={change} />
            </button>
          ) : (
            <div>
              <ChangeLine change={change} />
            </div>
          )}
        </li>
      ))}
      {shown !== changes && (
        <li>
          <button type="button" className="mortise-more" aria-expanded={false} onClick={() => setExpanded(true)}>
            {labels.showMore(changes.length - shown.length)}
          </button>
        </li>
      )}
    </ul>
  );
}

function ChangeLine({ change: { action, subject, fields } }: { change: Change }): ReactNode {
  const Icon = ICONS[action];
  const detail = fields?.join(', ');
  return (
    <>
      <Icon data-action={action} role="img" aria-label={useLabels().action[action]} />
      <span className="mortise-change" title={detail ? `${subject}: ${detail}` : subject}>
        {subject} <span className="mortise-muted">{detail}</span>
      </span>
    </>
  );
}
