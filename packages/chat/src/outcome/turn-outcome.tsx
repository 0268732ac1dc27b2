import type { RunEnd, Turn } from '@mortise/agent';
import { Play, RotateCw, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { CopyButton } from '../controls/copy-button.tsx';
import { IconButton } from '../controls/icon-button.tsx';
import { useLabels } from '../labels/labels-context.ts';
import { ChangesView } from './changes-view.tsx';
import { answerOf, causeOf, SOLVED_IN_SETTINGS } from './outcome-facts.ts';
import { Problem } from './problem.tsx';
import type { TurnActions, UndoOutcome } from './turn-actions.ts';
import { useAttempt } from './use-attempt.ts';

export interface TurnOutcomeProps {
  turn: Turn;
  end: RunEnd;
  undone?: UndoOutcome;
  actions?: TurnActions;
  /** Only the latest turn offers a retry. */
  latest: boolean;
  /** True while any turn runs. */
  locked: boolean;
}

/** How a turn ended: its failure if any, what it changed, and what it cost. */
export function TurnOutcome(props: TurnOutcomeProps): ReactNode {
  const labels = useLabels();
  const { turn, end, actions: { resend, undo, reveal } = {}, latest } = props;
  const { status, changes, modelCalls, usage, truncated } = end;
  const retry = useAttempt();
  const failed = status === 'failed' || status === 'interrupted';
  const answer = answerOf(turn);
  const facts = [
    status === 'cancelled' && labels.stopped,
    truncated && labels.truncated,
    // Where the agent edits documents, this is the check on a model that claims an edit it never made.
    changes.length === 0 && (undo || reveal) && labels.noChanges,
  ].filter(Boolean);
  return (
    <>
      {failed && <Failure {...props} />}
      {changes.length > 0 && <Changes {...props} />}
      <footer className="mortise-turn-footer">
        {answer && <CopyButton text={answer} />}
        {latest && resend && !failed && (
          <IconButton
            label={labels.retry}
            disabled={retry.busy}
            onClick={() => retry.run(() => resend(turn, turn.request))}
          >
            <RotateCw />
          </IconButton>
        )}
        {facts.length > 0 && <span className="mortise-facts">{facts.join(' · ')}</span>}
        {modelCalls > 0 && (
          <span title={labels.tokens(usage.inputTokens, usage.outputTokens)}>
            {labels.cost(modelCalls, usage.inputTokens + usage.outputTokens)}
          </span>
        )}
      </footer>
      {retry.failure && <Problem title={labels.notSent} detail={retry.failure} />}
    </>
  );
}

function Failure({ turn, end, actions = {}, latest }: TurnOutcomeProps): ReactNode {
  const labels = useLabels();
  const retry = useAttempt();
  return (
    <>
      <Problem {...causeOf(end, labels)}>
        {latest && end.status === 'interrupted' && actions.continue && (
          <button
            type="button"
            className="mortise-button"
            data-primary
            disabled={retry.busy}
            onClick={() => retry.run(() => actions.continue?.(turn.id, labels.continue))}
          >
            <Play />
            {labels.continue}
          </button>
        )}
        {latest && actions.retry && (
          <button
            type="button"
            className="mortise-button"
            disabled={retry.busy}
            onClick={() => retry.run(() => actions.retry?.(turn))}
          >
            <RotateCw />
            {labels.retry}
          </button>
        )}
        {latest && actions.openModelSettings && SOLVED_IN_SETTINGS.has(end.error?.code) && (
          <button type="button" className="mortise-button" onClick={actions.openModelSettings}>
            {labels.modelSettings}
          </button>
        )}
      </Problem>
      {retry.failure && <Problem title={labels.notSent} detail={retry.failure} />}
    </>
  );
}

function Changes({ turn, end: { changes }, undone, actions = {}, locked }: TurnOutcomeProps): ReactNode {
  const labels = useLabels();
  const undo = useAttempt();
  const undoable = actions.undo && !undone && changes.some((change) => change.action !== 'ran');
  return (
    <>
      <section className="mortise-card" aria-label={labels.changes}>
        <header>
          {labels.changeCount(changes.length)}
          {undone && <span className="mortise-muted">{labels.undone}</span>}
          {undoable && (
            <button
              type="button"
              className="mortise-button"
              data-quiet
              disabled={locked || undo.busy}
              onClick={() => undo.run(() => actions.undo?.(turn))}
            >
              <Undo2 />
              {labels.undo}
            </button>
          )}
        </header>
        <div data-undone={undone !== undefined}>
          <ChangesView changes={changes} onReveal={undone ? undefined : actions.reveal} />
        </div>
        {undone && undone.kept.length > 0 && (
          <div className="mortise-kept">
            <p>{labels.kept}</p>
            <ChangesView changes={undone.kept} onReveal={actions.reveal} />
          </div>
        )}
      </section>
      {undo.failure && <Problem title={labels.notUndone} detail={undo.failure} />}
    </>
  );
}
