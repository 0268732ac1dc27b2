import type { ReactNode } from 'react';
import { useLabels } from '../labels/labels-context.ts';
import { MarkdownRenderer } from '../markdown/markdown-renderer.tsx';
import { RemoteImage } from '../markdown/remote-image.tsx';

interface MessageBubbleProps {
  from: 'user' | 'assistant';
  text: string;
  /** A `data:` URL is shown at once, and any other after a click. */
  images?: string[];
  streaming?: boolean;
}

/** What the user wrote is shown as they wrote it, and what the assistant wrote as Markdown. */
export function MessageBubble({ from, text, images = [], streaming }: MessageBubbleProps): ReactNode {
  const labels = useLabels();
  return (
    <div className="mortise-bubble" data-from={from}>
      {images.length > 0 && (
        <div className="mortise-bubble-images">
          {images.map((source, index) =>
            source.startsWith('data:') ? (
              <img key={index} src={source} alt={labels.image(index + 1)} />
            ) : (
              <RemoteImage key={`${index} ${source}`} source={source} description={labels.image(index + 1)} />
            ),
          )}
        </div>
      )}
      {from === 'user' ? text : <MarkdownRenderer text={text} streaming={streaming} />}
    </div>
  );
}
