import { type KeyboardEvent, type ReactNode, useState } from 'react';

interface TextFieldProps {
  label: string;
  value: string;
  placeholder?: string;
  isCode?: boolean;
  /** Enter makes a new line, and Ctrl or ⌘ with Enter commits. */
  hasLines?: boolean;
  className?: string;
  /** Answers false if it refuses the text, which then stays in the field. */
  onCommit(text: string): boolean | Promise<boolean>;
}

/** Commits on Enter or on leaving. What is being typed is not disturbed by someone else's edit. */
export function TextField(props: TextFieldProps): ReactNode {
  const { label, value, placeholder, isCode, hasLines, className = 'property-input', onCommit } = props;
  const [draft, setDraft] = useState<{ text: string; isRefused?: boolean }>();

  async function commit(): Promise<void> {
    if (!draft) return;
    const isTaken = draft.text === value || (await onCommit(draft.text));
    setDraft(isTaken ? undefined : { ...draft, isRefused: true });
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.nativeEvent.isComposing) return;
    if (event.key === 'Escape') setDraft(undefined);
    if (event.key !== 'Enter' || event.shiftKey || (hasLines && !event.ctrlKey && !event.metaKey)) return;
    event.preventDefault();
    void commit();
  }

  return (
    <textarea
      className={className}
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
