import type { ApprovalRow, CardRow, ChatRow, ChatSession, MessageRow, OutcomeRow } from '../dist/core';
import { EndFollower } from '../state/EndFollower';
import { Language, language } from '../state/Language';
import { RowSource } from '../state/RowSource';
import { Slot } from '../state/Slot';
import { CardHandle, FlexCardView, noCardBuilder } from './cards/FlexCardView';
import { IconButton } from './IconButton';
import { MessageBubble } from './MessageBubble';
import { ChainOfThought } from './trace/ChainOfThought';
import { OutcomeView } from './trace/OutcomeView';
import { StepsView } from './trace/StepsView';
import { WaitView } from './trace/WaitView';
import { TypingDots } from './TypingDots';

/** A lazy list of a session's rows that keeps the end in view. */
@ComponentV2
export struct ChatMessageList {
  @Require @Param session: ChatSession;
  @Param hasSettings: boolean = false;
  @Param cardFormats: string[] = [];
  @BuilderParam cardBuilder: (handle: CardHandle) => void = noCardBuilder;
  @Event onOpenSettings: () => void = (): void => {};
  /** Gets whether a turn runs, and a fault that belongs to no turn. */
  @Event onStatus: (busy: boolean, problem: string) => void = (): void => {};
  @Local busy: boolean = false;
  @Local empty: boolean = false;
  @Local spoken: Language = language;
  private source: RowSource = new RowSource();
  private scroller: Scroller = new Scroller();
  // The index past the last row is the spacer's, which is short however tall that row has grown.
  private follower: EndFollower = new EndFollower((): void => {
    this.scroller.scrollToIndex(this.source.totalCount(), false, ScrollAlign.END);
  });
  private unsubscribe: () => void = (): void => {};

  aboutToDisappear(): void {
    this.unsubscribe();
  }

  @Monitor('session', 'spoken.words')
  listen(): void {
    this.unsubscribe();
    this.unsubscribe = this.session.subscribe(() => this.refresh());
    this.refresh();
  }

  private refresh(): void {
    const view = this.session.view();
    const started = view.busy && !this.busy;
    this.source.show(view.rows);
    this.busy = view.busy;
    this.empty = view.rows.length === 0 && !view.loading;
    this.onStatus(view.busy, view.problem);
    if (started || this.empty) {
      this.follower.resume();
    } else {
      this.follower.onNews();
    }
  }

  private noticeResize(before: Area, after: Area): void {
    if (before.height !== after.height) {
      this.follower.onResize();
    }
  }

  @Builder
  row(slot: Slot) {
    if ((slot.value as ChatRow).kind === 'user' || (slot.value as ChatRow).kind === 'assistant') {
      MessageBubble({
        text: (slot.value as MessageRow).text,
        streaming: (slot.value as MessageRow).streaming,
        fromUser: (slot.value as ChatRow).kind === 'user',
      })
    } else if ((slot.value as ChatRow).kind === 'thought') {
      ChainOfThought({ text: (slot.value as MessageRow).text, streaming: (slot.value as MessageRow).streaming })
    } else if ((slot.value as ChatRow).kind === 'steps') {
      StepsView({ slot: slot })
    } else if ((slot.value as ChatRow).kind === 'card') {
      FlexCardView({
        card: (slot.value as CardRow).card,
        disabled: this.busy,
        cardFormats: this.cardFormats,
        cardBuilder: this.cardBuilder,
        onEvent: (event: string) => this.session.sendCardEvent(event),
      })
    } else if ((slot.value as ChatRow).kind === 'typing') {
      TypingDots()
    } else if ((slot.value as ChatRow).kind === 'outcome') {
      OutcomeView({
        row: slot.value as OutcomeRow,
        hasSettings: this.hasSettings,
        onOpenSettings: () => this.onOpenSettings(),
      })
    } else {
      WaitView({ row: slot.value as ApprovalRow })
    }
  }

  build() {
    Stack({ alignContent: Alignment.Bottom }) {
      List({ scroller: this.scroller }) {
        LazyForEach(this.source, (slot: Slot) => {
          ListItem() {
            Column() {
              this.row(slot)
            }
            .width('100%')
            .alignItems(HorizontalAlign.Start)
            .padding({ left: 16, right: 16, top: 4, bottom: 4 })
            .onAreaChange((before: Area, after: Area) => this.noticeResize(before, after))
          }
        }, (slot: Slot) => slot.id)
        ListItem() {
          Row().height(24)
        }
      }
      .width('100%')
      .height('100%')
      .cachedCount(4)
      // Not in aboutToAppear: the scroller has no list until now, and the parent may not be told news while it builds.
      .onAppear(() => this.listen())
      .onAreaChange((before: Area, after: Area) => this.noticeResize(before, after))
      .onScrollIndex((_first: number, last: number) => {
        this.follower.endInView = last >= this.source.totalCount();
      })
      .onTouch(() => this.follower.onTouch())
      .onScrollFrameBegin((offset: number) => {
        // A finger or a wheel causes this event, and scrollToIndex does not.
        this.follower.onDrag();
        return { offsetRemain: offset };
      })
      .onScrollStop(() => this.follower.onRest())

      if (this.empty) {
        Text(language.words.greeting)
          .height('100%')
          .fontSize(22)
          .fontWeight(FontWeight.Medium)
          .fontColor($r('app.color.mortise_text_muted'))
      }
      if (!this.follower.following) {
        Row() {
          IconButton({
            icon: $r('app.media.mortise_open'),
            label: language.words.jumpToLatest,
            filled: true,
            onPress: () => this.follower.resume(),
          })
        }
        .margin({ bottom: 12 })
      }
    }
    .width('100%')
    .height('100%')
  }
}
