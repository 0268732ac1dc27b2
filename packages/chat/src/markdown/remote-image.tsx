import { ImageIcon } from 'lucide-react';
import { type MouseEvent, type ReactNode, useState } from 'react';
import { useLabels } from '../labels/labels-context.ts';
import { ExternalLink } from './external-link.tsx';

/** Injected text can make a model put private data in an image's URL, so nothing is fetched unasked. */
export function RemoteImage({ source, description }: { source: string; description: string }): ReactNode {
  const labels = useLabels();
  const [stage, setStage] = useState<'unasked' | 'asked' | 'failed'>('unasked');
  if (!URL.canParse(source)) return description;
  if (stage === 'asked') {
    return <img src={source} alt={description} referrerPolicy="no-referrer" onError={() => setStage('failed')} />;
  }
  // The host's content security policy may forbid the image. A tab of its own still shows it.
  if (stage === 'failed') {
    return <ExternalLink href={source}>{description || source}</ExternalLink>;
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
