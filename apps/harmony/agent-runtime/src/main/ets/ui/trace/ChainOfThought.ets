import { language } from '../../state/Language';
import { MarkdownRenderer } from '../markdown/MarkdownRenderer';
import { TraceLine } from './TraceLine';

/** Nothing here is positioned, sized or animated by hand, so open reasoning pushes the answer down. */
@ComponentV2
export struct ChainOfThought {
  @Require @Param text: string;
  @Param streaming: boolean = false;
  @Local open: boolean = false;

  build() {
    Column() {
      TraceLine({
        label: this.streaming ? language.words.thinking : language.words.thought,
        status: this.streaming ? 'reasoning' : 'completed',
        open: this.open,
        onToggle: () => {
          this.open = !this.open;
        },
      })
      if (this.open) {
        Column() {
          MarkdownRenderer({ text: this.text, streaming: this.streaming, textSize: 14, muted: true })
        }
        .width('100%')
        .padding({ left: 24, bottom: 8 })
        .alignItems(HorizontalAlign.Start)
      }
    }
    .width('100%')
  }
}
