import type { Question } from '@mortise/agent';
import { MessageCircleQuestion } from 'lucide-react';
import type { FormEvent, KeyboardEvent, ReactNode } from 'react';
import { isComposing } from '../input/composition.ts';
import { useLabels } from '../labels/labels-context.ts';
import { Problem } from '../outcome/problem.tsx';
import { useAttempt } from '../outcome/use-attempt.ts';
import { FieldView } from './field-view.tsx';
import { fieldsOf, readFields } from './fields.ts';

interface QuestionViewProps {
  question: Question;
  /** Gets the option or the words, or for a form its values as a JSON object. Declining a form gives no text. */
  onAnswer(text: string): Promise<void>;
}

/** Safari submits a form on the Enter that confirms an input method's text. */
function ignoreComposition(event: KeyboardEvent): void {
  if (event.key === 'Enter' && isComposing(event)) event.preventDefault();
}

/** A question in the middle of a turn: options to pick from, room for other words, or a form. */
export function QuestionView({ question, onAnswer }: QuestionViewProps): ReactNode {
  const labels = useLabels();
  const answering = useAttempt();
  const { text, options = [], server } = question;
  const fields = question.fields && fieldsOf(question.fields);
  const answer = (reply: string): Promise<void> => answering.run(() => onAnswer(reply));
  const submit = (event: FormEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    void answer(fields ? JSON.stringify(readFields(fields, form)) : String(form.get('answer')));
  };

  return (
    <form className="mortise-wait" aria-label={labels.question} onSubmit={submit} onKeyDown={ignoreComposition}>
      <header>
        <MessageCircleQuestion />
        <div>
          {text}
          {server && <div className="mortise-muted">{labels.askedBy(server)}</div>}
        </div>
      </header>
      {fields?.map((field) => (
        <FieldView key={field.name} field={field} />
      ))}
      {!fields && options.length > 0 && (
        <fieldset className="mortise-choices" disabled={answering.busy}>
          {options.map((option, index) => (
            <button key={index} type="button" className="mortise-button" onClick={() => answer(option)}>
              {option}
            </button>
          ))}
        </fieldset>
      )}
      <fieldset className="mortise-choices" disabled={answering.busy}>
        {!fields && (
          <input
            name="answer"
            aria-label={labels.yourAnswer}
            placeholder={options.length > 0 ? labels.otherAnswer : labels.yourAnswer}
            autoComplete="off"
            required
          />
        )}
        <button type="submit" className="mortise-button" data-primary>
          {labels.submit}
        </button>
        {fields && (
          <button type="button" className="mortise-button" onClick={() => answer('')}>
            {labels.decline}
          </button>
        )}
      </fieldset>
      {answering.failure && <Problem title={labels.notAnswered} detail={answering.failure} />}
    </form>
  );
}
