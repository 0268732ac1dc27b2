import { MarkdownRenderer } from './markdown/MarkdownRenderer';

/** What the user wrote is shown as they wrote it, and what the assistant wrote as Markdown. */
@ComponentV2
export struct MessageBubble {
  @Require @Param text: string;
  @Param fromUser: boolean = false;
  @Param streaming: boolean = false;

  build() {
    Column() {
      if (this.fromUser) {
        Text(this.text)
          .fontSize(16)
          .lineHeight(24)
          .fontColor($r('app.color.mortise_text'))
          .copyOption(CopyOptions.LocalDevice)
          .padding({ left: 14, right: 14, top: 8, bottom: 8 })
          .borderRadius(16)
          .backgroundColor($r('app.color.mortise_fill'))
      } else {
        MarkdownRenderer({ text: this.text, streaming: this.streaming })
      }
    }
    .width('100%')
    .padding(this.fromUser ? { left: 48, top: 12 } : 0)
    .alignItems(this.fromUser ? HorizontalAlign.End : HorizontalAlign.Start)
  }
}
