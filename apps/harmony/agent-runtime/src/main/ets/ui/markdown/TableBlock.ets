import type { TableContent, TableLine, TextLine } from '../../dist/core';
import { RunsText } from './RunsText';
import { ShowMore } from './ShowMore';

function sideOf(align: string): HorizontalAlign {
  return align === 'right' ? HorizontalAlign.End : align === 'center' ? HorizontalAlign.Center : HorizontalAlign.Start;
}

/** Plain rows with fixed widths. A Grid or a List would need a height here, and draws nothing without one. */
@ComponentV2
export struct TableBlock {
  @Require @Param table: TableContent;
  @Local shown: number = 30;

  build() {
    Column() {
      Scroll() {
        Column() {
          ForEach([this.table.header].concat(this.table.rows.slice(0, this.shown)), (line: TableLine) => {
            Row() {
              ForEach(line.cells, (cell: TextLine, column: number) => {
                Column() {
                  RunsText({ runs: cell.runs, textSize: 14, strong: line.id === this.table.header.id })
                }
                .width(this.table.widths[column])
                .padding({ left: 8, right: 8, top: 8, bottom: 8 })
                .alignItems(sideOf(this.table.align[column]))
              }, (cell: TextLine, column: number) => `${column} ${cell.id}`)
            }
            .alignItems(VerticalAlign.Top)
            .border({ width: { bottom: 1 }, color: $r('app.color.mortise_border') })
          }, (line: TableLine) => line.id)
        }
        .alignItems(HorizontalAlign.Start)
      }
      .scrollable(ScrollDirection.Horizontal)
      .align(Alignment.TopStart)
      .width('100%')

      ShowMore({
        shown: this.shown,
        total: this.table.rows.length,
        onShow: (count: number) => {
          this.shown = count;
        },
      })
    }
    .width('100%')
  }
}
