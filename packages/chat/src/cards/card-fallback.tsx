import type { CardRenderData } from '@mortise/agent';
import { CircleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { Preformatted } from '../controls/preformatted.tsx';
import { useCardLabels } from './card-labels.ts';

export function CardFallback({ card: { data }, reason }: { card: CardRenderData; reason: string }): ReactNode {
  const labels = useCardLabels();
  const text = typeof data === 'string' ? data : JSON.stringify(data, null, 2);
  return (
    <div className="mortise-card-fallback">
      <div>
        <CircleAlert />
        <div>
          <strong>{labels.cannotShow}</strong>
          <p>{reason}</p>
        </div>
      </div>
      {text && text !== '{}' && <Preformatted>{text}</Preformatted>}
    </div>
  );
}

export function CardSkeleton(): ReactNode {
  return <div className="mortise-card-skeleton" role="status" aria-label={useCardLabels().loading} />;
}
