import { type KeyboardEvent, type ReactNode, useState } from 'react';

interface TextFieldProps {
  label: string;
  value: string;
  placeholder?: string;
  isCode?: boolean;
  /** Answers false if it refuses the text, which then stays in the field. */
  onCommit(text: string): boolean;
}

/** Commits on Enter or on leaving. What is being typed is not disturbed by someone else's edit. */
export function TextField({ label, value, placeholder, isCode, onCommit }: TextFieldProps): ReactNode {
  const [draft, setDraft] = useState<{ text: string; isRefused?: boolean }>();

  function commit(): void {
    if (draft) setDraft(draft.text === value || onCommit(draft.text) ? undefined : { ...draft, isRefused: true });
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.nativeEvent.isComposing) return;
    if (event.key === 'Escape') setDraft(undefined);
    if (event.key !== 'Enter' || event.shiftKey) return;
    event.preventDefault();
    commit();
  }

  return (
    <textarea
      className="property-input"
      rows={1}
      aria-label={label}
      aria-invalid={draft?.isRefused}
      data-code={isCode}
      spellCheck={!isCode}
      placeholder={placeholder}
      value={draft?.text ?? value}
      onChange={(event) => setDraft({ text: event.target.value })}
      onKeyDown={onKeyDown}
      onBlur={commit}
    />
  );
}
