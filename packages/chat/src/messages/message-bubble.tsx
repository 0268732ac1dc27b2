import type { ReactNode } from 'react';
import { MarkdownRenderer } from '../markdown/markdown-renderer.tsx';

interface MessageBubbleProps {
  from: 'user' | 'assistant';
  text: string;
  streaming?: boolean;
}

/** What the user wrote is shown as they wrote it, and what the assistant wrote as Markdown. */
export function MessageBubble({ from, text, streaming }: MessageBubbleProps): ReactNode {
  return (
    <div className="mortise-bubble" data-from={from}>
      {from === 'user' ? text : <MarkdownRenderer text={text} streaming={streaming} />}
    </div>
  );
}
