import { LengthMetrics } from '@kit.ArkUI';
import type { ButtonPart, CardPart, StackPart, TablePart, TextPart } from '../../dist/core';
import { Slot } from '../../state/Slot';
import { TableBlock } from '../markdown/TableBlock';
import { CardControl } from './CardControl';
import { CardText } from './CardText';

const JUSTIFY: Record<string, FlexAlign> = {
  'center': FlexAlign.Center,
  'end': FlexAlign.End,
  'spaceBetween': FlexAlign.SpaceBetween,
  'spaceAround': FlexAlign.SpaceAround,
  'spaceEvenly': FlexAlign.SpaceEvenly,
};
const DOWN_ALIGN: Record<string, HorizontalAlign> = { 'center': HorizontalAlign.Center, 'end': HorizontalAlign.End };
const ACROSS_ALIGN: Record<string, VerticalAlign> = { 'start': VerticalAlign.Top, 'end': VerticalAlign.Bottom };
const GAP = 10;

/** One part of a card, and through itself the parts inside it. */
@ComponentV2
export struct CardPartView {
  @Require @Param slot: Slot;
  @Param disabled: boolean = false;
  /** It has a width of its own to fill. Otherwise it is as wide as its content. */
  @Param fills: boolean = true;
  @Param onAccent: boolean = false;
  /** The card's frame is already round it. */
  @Param outermost: boolean = false;

  private part(): CardPart {
    return this.slot.value as CardPart;
  }

  private layout(): StackPart {
    return this.slot.value as StackPart;
  }

  private button(): ButtonPart {
    return this.slot.value as ButtonPart;
  }

  private boxed(): boolean {
    return this.layout().boxed && !this.outermost;
  }

  @Builder
  inner() {
    ForEach(this.slot.children, (child: Slot) => {
      CardPartView({
        slot: child,
        disabled: this.disabled,
        fills: this.fills && (this.layout().flow === 'down' || (child.value as CardPart).weight > 0),
        onAccent: this.onAccent || this.button().look === 'primary',
      })
    }, (child: Slot) => child.id)
  }

  @Builder
  stack() {
    if (this.layout().flow === 'down') {
      Column({ space: GAP }) {
        this.inner()
      }
      .width(this.fills ? '100%' : 'auto')
      .alignItems(DOWN_ALIGN[this.layout().align] ?? HorizontalAlign.Start)
      .padding(this.boxed() ? 12 : 0)
      .border({ width: this.boxed() ? 1 : 0, color: $r('app.color.mortise_border'), radius: 10 })
    } else if (this.layout().flow === 'wrap' && this.fills) {
      Flex({
        wrap: FlexWrap.Wrap,
        alignItems: ItemAlign.Center,
        justifyContent: JUSTIFY[this.layout().justify] ?? FlexAlign.Start,
        space: { main: LengthMetrics.vp(GAP), cross: LengthMetrics.vp(GAP) },
      }) {
        this.inner()
      }
      .width('100%')
    } else {
      Row({ space: GAP }) {
        ForEach(this.slot.children, (child: Slot) => {
          Column() {
            CardPartView({
              slot: child,
              disabled: this.disabled,
              fills: (child.value as CardPart).weight > 0,
              onAccent: this.onAccent,
            })
          }
          .alignItems(HorizontalAlign.Start)
          .layoutWeight((child.value as CardPart).weight)
        }, (child: Slot) => child.id)
      }
      .alignItems(ACROSS_ALIGN[this.layout().align] ?? VerticalAlign.Center)
    }
  }

  build() {
    Column() {
      if (this.part().kind === 'stack') {
        this.stack()
      } else if (this.part().kind === 'text') {
        CardText({ part: this.slot.value as TextPart, onAccent: this.onAccent })
      } else if (this.part().kind === 'button') {
        Button({ type: ButtonType.Normal }) {
          Row() {
            this.inner()
          }
          .constraintSize({ minHeight: 40 })
          .padding({ left: 14, right: 14 })
        }
        .borderRadius(8)
        .backgroundColor(this.button().look === 'primary' ? $r('app.color.mortise_accent') :
          this.button().look === 'default' ? $r('app.color.mortise_fill') : Color.Transparent)
        .enabled(this.button().enabled && !(this.disabled && this.button().sends))
        .accessibilityText(this.part().label)
        .onClick(() => this.button().press())
      } else if (this.part().kind === 'table') {
        TableBlock({ table: (this.slot.value as TablePart).table })
      } else if (this.part().kind === 'divider') {
        Divider().color($r('app.color.mortise_border'))
      } else {
        CardControl({ part: this.part() })
      }
    }
    .alignItems(HorizontalAlign.Start)
  }
}
