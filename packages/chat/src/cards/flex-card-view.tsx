import type { ReactNode } from 'react';
import type { FlexCardViewProps } from './card-props.ts';

/** Draws a card with the renderer for its format, or shows its data. */
export function FlexCardView({ renderers = {}, ...props }: FlexCardViewProps): ReactNode {
  const { format, data } = props.card;
  const Renderer = Object.hasOwn(renderers, format) ? renderers[format] : undefined;
  return (
    <div className="mortise-card">
      {Renderer ? <Renderer {...props} /> : <pre>{JSON.stringify(data, null, 2)}</pre>}
    </div>
  );
}
