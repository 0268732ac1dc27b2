import { type CardRenderData, messageOf } from '@mortise/agent';
import { Component, type ComponentType, lazy, type ReactNode, Suspense, useMemo } from 'react';
import { labelsFor } from '../labels/cards.ts';
import { CardFallback, CardSkeleton } from './card-fallback.tsx';
import { CardLabelsContext } from './card-labels.ts';
import type { CardViewProps, FlexCardViewProps } from './card-props.ts';

const BUILT_IN: Record<string, ComponentType<CardViewProps>> = {
  a2ui: lazy(async () => ({ default: (await import('./a2ui/a2ui-view.tsx')).A2uiView })),
  'mcp-app': lazy(async () => ({ default: (await import('./mcp-app/mcp-app-view.tsx')).McpAppView })),
};

/** Draws a card with the renderer for its format. If that fails, it shows the card's data and the reason. */
export function FlexCardView({ renderers, labels: given, locale: wanted, ...props }: FlexCardViewProps): ReactNode {
  const { card } = props;
  const locale = wanted ?? pageLocale();
  const labels = useMemo(() => ({ ...labelsFor(locale), ...given }), [locale, given]);
  const available = { ...BUILT_IN, ...renderers };
  const Renderer = Object.hasOwn(available, card.format) ? available[card.format] : undefined;
  return (
    <CardLabelsContext value={labels}>
      <div className="mortise-flex-card">
        <Boundary card={card}>
          <Suspense fallback={<CardSkeleton />}>
            {Renderer ? (
              <Renderer {...props} locale={locale} />
            ) : (
              <CardFallback card={card} reason={labels.noRenderer(card.format)} />
            )}
          </Suspense>
        </Boundary>
      </div>
    </CardLabelsContext>
  );
}

/** Pages do say `zh_CN`, which `Intl` refuses. */
function pageLocale(): string {
  return globalThis.document?.documentElement.lang.replaceAll('_', '-') || globalThis.navigator?.language || 'en';
}

interface BoundaryState {
  card?: CardRenderData;
  reason?: string;
}

class Boundary extends Component<{ card: CardRenderData; children: ReactNode }, BoundaryState> {
  override state: BoundaryState = {};

  static getDerivedStateFromError(error: unknown): BoundaryState {
    return { reason: messageOf(error) };
  }

  static getDerivedStateFromProps({ card }: { card: CardRenderData }, state: BoundaryState): BoundaryState | null {
    return card === state.card ? null : { card, reason: undefined };
  }

  override render(): ReactNode {
    const { reason } = this.state;
    return reason === undefined ? this.props.children : <CardFallback card={this.props.card} reason={reason} />;
  }
}
