import type { ChatSession } from '../dist/core';
import { CardHandle, noCardBuilder } from './cards/FlexCardView';
import { ChatInputBar } from './ChatInputBar';
import { ChatMessageList } from './ChatMessageList';

/** The whole chat. It fills its parent. */
@ComponentV2
export struct AgentChatView {
  @Require @Param session: ChatSession;
  @Param voice: boolean = true;
  /** A failure that the model's settings may cure then gets a button, which calls `onOpenSettings`. */
  @Param hasSettings: boolean = false;
  /** The formats of card that `cardBuilder` draws. */
  @Param cardFormats: string[] = [];
  @BuilderParam cardBuilder: (handle: CardHandle) => void = noCardBuilder;
  @Event onOpenSettings: () => void = (): void => {};
  @Local busy: boolean = false;
  @Local problem: string = '';

  build() {
    Column() {
      Column() {
        ChatMessageList({
          session: this.session,
          hasSettings: this.hasSettings,
          cardFormats: this.cardFormats,
          cardBuilder: this.cardBuilder,
          onOpenSettings: () => this.onOpenSettings(),
          onStatus: (busy: boolean, problem: string) => {
            this.busy = busy;
            this.problem = problem;
          },
        })
      }
      .width('100%')
      .layoutWeight(1)

      if (this.problem !== '') {
        Text(this.problem)
          .width('100%')
          .padding({ left: 16, right: 16, top: 4, bottom: 4 })
          .fontSize(13)
          .fontColor($r('app.color.mortise_danger'))
      }
      ChatInputBar({
        busy: this.busy,
        voice: this.voice,
        onSend: (text: string) => this.session.send(text),
        onStop: () => this.session.stop(),
      })
    }
    .width('100%')
    .height('100%')
    .constraintSize({ maxWidth: 800 })
    .backgroundColor($r('app.color.mortise_background'))
  }
}
