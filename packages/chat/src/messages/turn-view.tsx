import type { CardRenderData, TurnPart } from '@mortise/agent';
import { memo, type ReactNode } from 'react';
import type { FlexCardViewProps } from '../cards/card-props.ts';
import { FlexCardView } from '../cards/flex-card-view.tsx';
import { useLabels } from '../labels/labels-context.ts';
import { Problem } from '../outcome/problem.tsx';
import { TurnOutcome, type TurnOutcomeProps } from '../outcome/turn-outcome.tsx';
import { useAttempt } from '../outcome/use-attempt.ts';
import { ChainOfThought } from '../trace/chain-of-thought.tsx';
import { PlanSketch } from '../trace/plan-sketch.tsx';
import { PlanView } from '../trace/plan-view.tsx';
import { ToolView } from '../trace/tool-view.tsx';
import { ApprovalView } from '../waiting/approval-view.tsx';
import { QuestionView } from '../waiting/question-view.tsx';
import { MessageBubble } from './message-bubble.tsx';
import { RequestView } from './request-view.tsx';
import { isRefusedPlan, progressOf } from './turn-progress.ts';
import { TypingDots } from './typing-dots.tsx';

/** What every card in a chat is given. */
export type CardOptions = Omit<FlexCardViewProps, 'card' | 'onEvent' | 'disabled'>;

interface TurnViewProps extends Omit<TurnOutcomeProps, 'end'> {
  cards?: CardOptions;
}

export const TurnView = memo((props: TurnViewProps): ReactNode => {
  const { turn, actions: { resend } = {}, latest, locked } = props;
  const { end } = turn;
  const { working, openPart } = progressOf(turn);
  return (
    <>
      <RequestView
        request={turn.request}
        onResend={resend && ((request) => resend(turn, request))}
        {...{ latest, locked }}
      />
      {turn.parts.map((part, index) => (
        <Part key={index} {...props} part={part} open={index === openPart} />
      ))}
      {working && <TypingDots />}
      {latest && <Wait {...props} />}
      {end && end.status !== 'waiting' && <TurnOutcome {...props} end={end} />}
    </>
  );
});

/** An `open` part is text whose end has not been written. */
function Part({ part, open, ...props }: TurnViewProps & { part: TurnPart; open: boolean }): ReactNode {
  const labels = useLabels();
  const { turn } = props;
  const running = !turn.end;
  switch (part.type) {
    case 'text':
      return part.text.trim() && <MessageBubble from="assistant" text={part.text} streaming={open} />;
    case 'reasoning':
      return <ChainOfThought text={part.text} streaming={open && running} />;
    case 'card':
      return <Card card={part.card} actions={props.actions} cards={props.cards} locked={props.locked} />;
    case 'plan':
      return <PlanView tasks={turn.tasks} />;
    case 'tool': {
      const { activity } = part;
      if (activity.name !== 'submit_plan') return <ToolView activity={activity} running={running} />;
      if (!activity.result) return running && turn.tasks.length === 0 && <PlanSketch json={activity.arguments} />;
      return isRefusedPlan(turn, part) && <ToolView activity={activity} label={labels.planRefused} />;
    }
  }
}

type CardProps = { card: CardRenderData } & Pick<TurnViewProps, 'actions' | 'cards' | 'locked'>;

/** Memoised, or the answer that streams in below a card would draw it again at every frame. */
const Card = memo(({ card, actions: { sendCardEvent } = {}, cards, locked }: CardProps): ReactNode => {
  const labels = useLabels();
  const sending = useAttempt();
  return (
    <>
      <FlexCardView
        locale={labels.locale}
        {...cards}
        card={card}
        disabled={locked || sending.busy}
        onEvent={sendCardEvent && ((event) => sending.run(() => sendCardEvent(event)))}
      />
      {sending.failure && <Problem title={labels.notSent} detail={sending.failure} />}
    </>
  );
});

function Wait({ turn: { waitingFor }, actions: { answer } = {} }: TurnViewProps): ReactNode {
  if (!waitingFor || !answer) return null;
  const { call } = waitingFor;
  return waitingFor.kind === 'approval' ? (
    <ApprovalView key={call.id} call={call} onAnswer={(approved) => answer(call.id, approved)} />
  ) : (
    <QuestionView
      key={`${call.id} ${waitingFor.question.text}`}
      question={waitingFor.question}
      onAnswer={(text) => answer(call.id, text)}
    />
  );
}
