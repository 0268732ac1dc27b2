import type { TextPart } from '../../dist/core';
import { MarkdownRenderer } from '../markdown/MarkdownRenderer';

const TONES: Record<string, Resource> = {
  'muted': $r('app.color.mortise_text_muted'),
  'danger': $r('app.color.mortise_danger'),
};

@ComponentV2
export struct CardText {
  @Require @Param part: TextPart;
  @Param onAccent: boolean = false;

  build() {
    Column() {
      if (this.part.markdown) {
        MarkdownRenderer({ text: this.part.text, textSize: this.part.size, muted: this.part.tone === 'muted' })
      } else {
        Text(this.part.text)
          .fontSize(this.part.size)
          .fontWeight(this.part.tone === 'strong' ? FontWeight.Bold : FontWeight.Normal)
          .fontColor(this.onAccent ? $r('app.color.mortise_on_accent') :
            TONES[this.part.tone] ?? $r('app.color.mortise_text'))
          .accessibilityText(this.part.label)
      }
    }
  }
}
