import { AgentPhase, type Turn, type TurnPart } from '@mortise/agent';
import { memo, type ReactNode } from 'react';
import { FlexCardView } from '../cards/flex-card-view.tsx';
import { useLabels } from '../labels/labels-context.ts';
import { TurnOutcome, type TurnOutcomeProps } from '../outcome/turn-outcome.tsx';
import { ChainOfThought } from '../trace/chain-of-thought.tsx';
import { PlanSketch } from '../trace/plan-sketch.tsx';
import { PlanView } from '../trace/plan-view.tsx';
import { ToolView } from '../trace/tool-view.tsx';
import { MessageBubble } from './message-bubble.tsx';
import { TypingDots } from './typing-dots.tsx';

export const TurnView = memo((props: Omit<TurnOutcomeProps, 'end'>): ReactNode => {
  const { turn } = props;
  const lastIndex = turn.parts.length - 1;
  const writing = !turn.end && turn.phase === AgentPhase.THINKING && lastIndex >= turn.replyStart;
  const waiting = !turn.end && !writing && turn.phase !== AgentPhase.TOOL_CALLING;
  // Stop may have come between a mark and its partner.
  const cutOff = turn.end !== undefined && turn.end.status !== 'completed';
  return (
    <article className="mortise-turn">
      <MessageBubble from="user" text={turn.request.content} />
      {turn.parts.map((part, index) => (
        <Part key={index} turn={turn} part={part} open={index === lastIndex && (writing || cutOff)} />
      ))}
      {waiting && <TypingDots />}
      {turn.end && <TurnOutcome {...props} end={turn.end} />}
    </article>
  );
});

/** An `open` part is text whose end has not been written. */
function Part({ turn, part, open }: { turn: Turn; part: TurnPart; open: boolean }): ReactNode {
  const labels = useLabels();
  const running = !turn.end;
  switch (part.type) {
    case 'text':
      return part.text.trim() && <MessageBubble from="assistant" text={part.text} streaming={open} />;
    case 'reasoning':
      return <ChainOfThought text={part.text} streaming={open && running} />;
    case 'card':
      return <FlexCardView card={part.card} />;
    case 'plan':
      return <PlanView tasks={turn.tasks} />;
    case 'tool': {
      const { activity } = part;
      if (activity.name !== 'submit_plan') return <ToolView activity={activity} running={running} />;
      if (!activity.result) return running && turn.tasks.length === 0 && <PlanSketch json={activity.arguments} />;
      // Stop answers an unfinished call with an error, which is no fault of the plan's.
      const stopped = turn.end?.status === 'cancelled' && part === turn.parts.at(-1);
      return activity.result.isError && !stopped && <ToolView activity={activity} label={labels.planRefused} />;
    }
  }
}
