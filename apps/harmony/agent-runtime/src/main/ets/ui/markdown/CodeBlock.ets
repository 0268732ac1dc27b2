import type { CodeRow, TextLine } from '../../dist/core';
import { CopyButton } from '../CopyButton';
import { RunsText } from './RunsText';
import { ShowMore } from './ShowMore';

@ComponentV2
export struct CodeBlock {
  @Require @Param code: CodeRow;
  @Local shown: number = 200;

  build() {
    Column() {
      Row() {
        Text(this.code.language)
          .fontSize(12)
          .fontColor($r('app.color.mortise_text_muted'))
          .layoutWeight(1)
        CopyButton({ text: this.code.text })
      }
      .width('100%')
      .padding({ left: 12 })

      Scroll() {
        Column() {
          ForEach(this.code.lines.slice(0, this.shown), (line: TextLine) => {
            RunsText({ runs: line.runs, textSize: 13, monospace: true })
          }, (line: TextLine) => line.id)
        }
        .alignItems(HorizontalAlign.Start)
        .padding({ left: 12, right: 12, bottom: 12 })
      }
      .scrollable(ScrollDirection.Horizontal)
      .align(Alignment.TopStart)
      .width('100%')

      ShowMore({
        shown: this.shown,
        total: this.code.lines.length,
        onShow: (count: number) => {
          this.shown = count;
        },
      })
    }
    .width('100%')
    .borderRadius(10)
    .backgroundColor($r('app.color.mortise_surface'))
  }
}
