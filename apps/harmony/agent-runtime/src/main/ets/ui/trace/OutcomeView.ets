import type { OutcomeRow } from '../../dist/core';
import { language } from '../../state/Language';
import { CopyButton } from '../CopyButton';
import { IconButton } from '../IconButton';
import { TextButton } from '../TextButton';

/** How a turn ended: its failure if any, what it changed, and what it cost. */
@ComponentV2
export struct OutcomeView {
  @Require @Param row: OutcomeRow;
  @Param hasSettings: boolean = false;
  @Event onOpenSettings: () => void = (): void => {};

  build() {
    Column({ space: 8 }) {
      if (this.row.failure !== '') {
        Text(this.row.failure).fontSize(15).fontWeight(FontWeight.Medium).fontColor($r('app.color.mortise_danger'))
        Text(this.row.detail).fontSize(14).fontColor($r('app.color.mortise_text')).copyOption(CopyOptions.LocalDevice)
      }
      if (this.hasSettings && this.row.solvedInSettings) {
        TextButton({ label: language.words.modelSettings, onPress: () => this.onOpenSettings() })
      }
      if (this.row.changes !== '') {
        Text(this.row.changes).fontSize(14).lineHeight(22).fontColor($r('app.color.mortise_text'))
      }
      Row() {
        Text(this.row.facts).fontSize(12).fontColor($r('app.color.mortise_text_muted')).layoutWeight(1)
        if (this.row.answer !== '') {
          CopyButton({ text: this.row.answer })
        }
        if (this.row.retry !== undefined) {
          IconButton({ icon: $r('app.media.mortise_retry'), label: language.words.retry, onPress: () => this.row.retry?.() })
        }
      }
      .width('100%')
    }
    .width('100%')
    .alignItems(HorizontalAlign.Start)
  }
}
