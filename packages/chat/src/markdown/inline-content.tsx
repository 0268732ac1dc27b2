import type { Inline } from '@mortise/agent/markdown';
import { ImageIcon } from 'lucide-react';
import { type MouseEvent, type ReactNode, useState } from 'react';
import { useLabels } from '../labels/labels-context.ts';

const ELEMENTS = { strong: 'strong', emphasis: 'em', strike: 'del' } as const;

export function InlineContent({ content }: { content: Inline[] }): ReactNode {
  return content.map(renderInline);
}

function renderInline(token: Inline, key: number): ReactNode {
  switch (token.type) {
    case 'text':
      return token.text;
    case 'code':
      return <code key={key}>{token.text}</code>;
    case 'strong':
    case 'emphasis':
    case 'strike': {
      const Element = ELEMENTS[token.type];
      return <Element key={key}>{token.content.map(renderInline)}</Element>;
    }
    case 'link':
      return (
        <a key={key} href={token.href} title={token.href} target="_blank" rel="noreferrer">
          {token.content.map(renderInline)}
        </a>
      );
    case 'image':
      // The key ties the reader's consent to one URL.
      return <RemoteImage key={`${key} ${token.source}`} source={token.source} description={token.description} />;
    case 'break':
      return <br key={key} />;
  }
}

/** Injected text can make a model put private data in an image's URL, so nothing is fetched unasked. */
function RemoteImage({ source, description }: { source: string; description: string }): ReactNode {
  const labels = useLabels();
  const [stage, setStage] = useState<'unasked' | 'asked' | 'failed'>('unasked');
  if (!URL.canParse(source)) return description;
  if (stage === 'asked') {
    return <img src={source} alt={description} referrerPolicy="no-referrer" onError={() => setStage('failed')} />;
  }
  // The host's content security policy may forbid the image. A tab of its own still shows it.
  if (stage === 'failed') {
    return renderInline({ type: 'link', href: source, content: [{ type: 'text', text: description || source }] }, 0);
  }

  const load = (event: MouseEvent): void => {
    event.preventDefault(); // The image may sit inside a link.
    setStage('asked');
  };
  return (
    <button type="button" className="mortise-button mortise-image" title={source} onClick={load}>
      <ImageIcon />
      {description && <span>{description}</span>}
      <span className="mortise-muted">{labels.loadImage(new URL(source).host)}</span>
    </button>
  );
}
