import { MarkdownRows } from '../../dist/core';
import type { CodeRow, MarkdownRow, ProseRow, TableRow } from '../../dist/core';
import { fillSlots, Slot } from '../../state/Slot';
import { CodeBlock } from './CodeBlock';
import { RunsText } from './RunsText';
import { TableBlock } from './TableBlock';

/** By level, from a paragraph's 0. */
const HEADING_SCALES: number[] = [1, 1.4, 1.25, 1.1, 1, 1, 1];
const INDENT = 20;

@ComponentV2
export struct MarkdownRenderer {
  /** Everything so far, never a delta. */
  @Require @Param text: string;
  @Param streaming: boolean = false;
  @Param textSize: number = 16;
  @Param muted: boolean = false;
  @Local slots: Slot[] = [];
  private rows: MarkdownRows = new MarkdownRows();

  aboutToAppear(): void {
    this.parse();
  }

  @Monitor('text', 'streaming')
  parse(): void {
    this.slots = fillSlots(this.slots, this.rows.update(this.text, this.streaming));
  }

  build() {
    Column({ space: 8 }) {
      ForEach(this.slots, (slot: Slot) => {
        MarkdownRowView({ row: slot.value as MarkdownRow, textSize: this.textSize, muted: this.muted })
      }, (slot: Slot) => slot.id)
    }
    .alignItems(HorizontalAlign.Start)
  }
}

@ComponentV2
struct MarkdownRowView {
  @Require @Param row: MarkdownRow;
  @Require @Param textSize: number;
  @Require @Param muted: boolean;

  @Builder
  content() {
    if (this.row.kind === 'prose') {
      RunsText({
        runs: (this.row as ProseRow).runs,
        textSize: this.textSize * HEADING_SCALES[(this.row as ProseRow).level],
        strong: (this.row as ProseRow).level > 0,
        muted: this.muted || this.row.quoted,
      })
    } else if (this.row.kind === 'code') {
      CodeBlock({ code: this.row as CodeRow })
    } else if (this.row.kind === 'table') {
      TableBlock({ table: (this.row as TableRow).table })
    } else {
      Divider().color($r('app.color.mortise_border'))
    }
  }

  build() {
    Row() {
      if (this.row.indent > 0) {
        Text(this.row.marker)
          .fontSize(this.textSize)
          .lineHeight(this.textSize * 1.5)
          .fontColor($r('app.color.mortise_text_muted'))
          .textAlign(TextAlign.End)
          .constraintSize({ minWidth: this.row.indent * INDENT })
          .margin({ right: 6 })
        Column() {
          this.content()
        }
        .alignItems(HorizontalAlign.Start)
        .layoutWeight(1)
      } else {
        this.content()
      }
    }
    .alignItems(VerticalAlign.Top)
    .padding({ left: this.row.quoted ? 12 : 0 })
    .border({ width: { left: this.row.quoted ? 3 : 0 }, color: $r('app.color.mortise_border') })
  }
}
