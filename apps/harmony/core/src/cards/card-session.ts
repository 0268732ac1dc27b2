import { type CardRenderData, messageOf } from '@mortise/agent';
import { A2uiCard, describeEvent, type InputNode, type NodeOf } from '@mortise/agent/cards';
import type { CardListener, CardPart } from '../api.js';
import { cardLabels, labels } from '../language.ts';
import type { CardControls } from './card-controls.ts';
import { partOf } from './card-parts.ts';
import { text, warning } from './parts.ts';

/** One card and all that the reader has done to it. */
class CardSession implements CardControls {
  attempted = false;
  readonly choices = new Map<string, string>();
  listener: CardListener | undefined;
  private readonly card: CardRenderData;
  private model: A2uiCard | undefined;
  private failure: string | undefined;

  constructor(card: CardRenderData) {
    this.card = card;
    void this.open();
  }

  choose(key: string, choice: string): void {
    this.choices.set(key, choice);
    this.show();
  }

  set(field: InputNode, value: InputNode['value']): void {
    try {
      this.model?.set(field, value);
      this.failure = undefined;
    } catch (error) {
      this.failure = messageOf(error);
    }
    this.show();
  }

  press(button: NodeOf<'Button'>): void {
    const event = this.model?.press(button);
    if (event) this.listener?.onEvent(event);
    else if (button.problem) {
      this.attempted = true;
      this.show();
    } else if (button.action?.url) this.listener?.onLink(button.action.url);
  }

  show(): void {
    this.listener?.onParts(this.parts());
  }

  private async open(): Promise<void> {
    try {
      if (this.card.format !== 'a2ui') throw new Error(cardLabels.noRenderer(this.card.format));
      this.model = await A2uiCard.open(this.card, labels.locale);
    } catch (error) {
      this.failure = messageOf(error);
    }
    this.show();
  }

  private parts(): CardPart[] {
    const { model, failure, card } = this;
    const problem = failure === undefined ? [] : [warning('card', failure)];
    if (model) return [...model.roots.map((root) => partOf(root, this)), ...problem];
    if (failure === undefined) return [];
    const data = typeof card.data === 'string' ? card.data : (JSON.stringify(card.data, null, 2) ?? '');
    const title = text('title', cardLabels.cannotShow, { tone: 'strong' });
    return [title, ...problem, text('data', data, { size: 13, tone: 'muted' })];
  }
}

/** Kept outside the views, so that what was typed survives when the lazy list lets a card go. */
const sessions = new WeakMap<CardRenderData, CardSession>();

export function watchCard(card: CardRenderData, listener: CardListener): () => void {
  const session = sessions.get(card) ?? new CardSession(card);
  sessions.set(card, session);
  session.listener = listener;
  session.show();
  return () => {
    // The list may make a card's next view before it destroys the last.
    if (session.listener === listener) session.listener = undefined;
  };
}

export function describeCardEvent(card: CardRenderData, action: string, input?: Record<string, unknown>): string {
  return describeEvent(card, { action, input });
}
