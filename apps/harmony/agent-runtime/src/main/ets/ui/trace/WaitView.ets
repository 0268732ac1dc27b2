import type { ApprovalRow, QuestionRow } from '../../dist/core';
import { language } from '../../state/Language';
import { FlexCardView } from '../cards/FlexCardView';
import { TextButton } from '../TextButton';
import { Preformatted } from './Preformatted';

/** The second half of a double tap would land on the next approval, unread. */
const READING_MS = 400;

/** The approval or the question that a turn waits on. */
@ComponentV2
export struct WaitView {
  @Require @Param row: ApprovalRow | QuestionRow;
  private shownAt: number = Date.now();

  private approve(approved: boolean): void {
    if (Date.now() - this.shownAt > READING_MS) {
      (this.row as ApprovalRow).answer(approved);
    }
  }

  build() {
    Column({ space: 12 }) {
      Text(this.row.title)
        .width('100%')
        .fontSize(15)
        .fontWeight(FontWeight.Medium)
        .fontColor($r('app.color.mortise_text'))
      if (this.row.kind === 'approval') {
        Preformatted({ text: (this.row as ApprovalRow).detail })
        Row({ space: 8 }) {
          TextButton({ label: language.words.allow, primary: true, onPress: () => this.approve(true) })
          TextButton({ label: language.words.decline, onPress: () => this.approve(false) })
        }
      } else {
        FlexCardView({
          card: (this.row as QuestionRow).card,
          framed: false,
          onEvent: (event: string) => (this.row as QuestionRow).answer(event),
        })
      }
    }
    .width('100%')
    .alignItems(HorizontalAlign.Start)
    .padding(14)
    .border({ width: 1, color: $r('app.color.mortise_accent'), radius: 12 })
  }
}
