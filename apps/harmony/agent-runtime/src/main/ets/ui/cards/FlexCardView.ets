import { openLink } from '../../device/openLink';
import { describeCardEvent, watchCard } from '../../dist/core';
import type { CardPart, CardRenderData } from '../../dist/core';
import { fillSlots, Slot } from '../../state/Slot';
import { CardPartView } from './CardPartView';

/** What an app's own renderer gets. */
@ObservedV2
export class CardHandle {
  readonly card: CardRenderData;
  /** True while a turn runs. `send` then does nothing. */
  @Trace disabled: boolean = false;
  private readonly onEvent: (event: string) => void;

  constructor(card: CardRenderData, onEvent: (event: string) => void) {
    this.card = card;
    this.onEvent = onEvent;
  }

  /** Starts the next turn with a press on the card. */
  send(action: string, input?: Record<string, Object>): void {
    if (!this.disabled) {
      this.onEvent(describeCardEvent(this.card, action, input));
    }
  }
}

@Builder
export function noCardBuilder(_handle: CardHandle) {
}

/** Draws A2UI natively, and hands the formats in `cardFormats` to `cardBuilder`. Any other shows its data. */
@ComponentV2
export struct FlexCardView {
  @Require @Param card: CardRenderData;
  @Param disabled: boolean = false;
  @Param framed: boolean = true;
  @Param cardFormats: string[] = [];
  @BuilderParam cardBuilder: (handle: CardHandle) => void = noCardBuilder;
  /** Gets the text for `handleCardEvent`. */
  @Event onEvent: (event: string) => void = (): void => {};
  @Local slots: Slot[] = [];
  /** None or one. A builder is not called again for a new argument, so each card's gets a view of its own. */
  @Local handles: CardHandle[] = [];
  @Local opened: number = 0;
  private unwatch: () => void = (): void => {};

  aboutToAppear(): void {
    this.openCard();
  }

  aboutToDisappear(): void {
    this.unwatch();
  }

  @Monitor('card')
  openCard(): void {
    this.unwatch();
    this.opened++;
    this.slots = [];
    if (this.cardFormats.includes(this.card.format)) {
      this.handles = [new CardHandle(this.card, (event: string) => this.onEvent(event))];
      this.holdBack();
      return;
    }
    this.handles = [];
    this.unwatch = watchCard(this.card, {
      onParts: (parts: CardPart[]) => {
        this.slots = fillSlots(this.slots, parts);
      },
      onEvent: (event: string) => this.onEvent(event),
      onLink: (url: string) => openLink(this.getUIContext(), url),
    });
  }

  @Monitor('disabled')
  holdBack(): void {
    for (const handle of this.handles) {
      handle.disabled = this.disabled;
    }
  }

  build() {
    Column({ space: 10 }) {
      ForEach(this.handles, (handle: CardHandle) => {
        this.cardBuilder(handle)
      }, () => `${this.opened}`)
      ForEach(this.slots, (slot: Slot) => {
        CardPartView({ slot: slot, disabled: this.disabled, outermost: true })
      }, (slot: Slot) => slot.id)
    }
    .width('100%')
    .alignItems(HorizontalAlign.Start)
    .padding(this.framed ? 14 : 0)
    .border({ width: this.framed ? 1 : 0, color: $r('app.color.mortise_border'), radius: 12 })
  }
}
