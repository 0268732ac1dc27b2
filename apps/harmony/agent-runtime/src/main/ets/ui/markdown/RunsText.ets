import { openLink } from '../../device/openLink';
import type { TextRun } from '../../dist/core';

const CODE_COLOURS: Record<string, Resource> = {
  'keyword': $r('app.color.mortise_code_keyword'),
  'string': $r('app.color.mortise_code_string'),
  'constant': $r('app.color.mortise_code_constant'),
  'function': $r('app.color.mortise_code_function'),
  'type': $r('app.color.mortise_code_type'),
  'comment': $r('app.color.mortise_text_muted'),
};

/** A paragraph, a table cell or a line of code. */
@ComponentV2
export struct RunsText {
  @Require @Param runs: TextRun[];
  @Param textSize: number = 16;
  @Param strong: boolean = false;
  @Param muted: boolean = false;
  @Param monospace: boolean = false;

  private colourOf(run: TextRun): Resource {
    return CODE_COLOURS[run.colour] ?? (this.muted ? $r('app.color.mortise_text_muted') : $r('app.color.mortise_text'));
  }

  build() {
    Text() {
      ForEach(this.runs, (run: TextRun) => {
        if (run.href === '') {
          Span(run.text)
            .fontSize(run.code ? this.textSize - 1 : this.textSize)
            .fontColor(this.colourOf(run))
            .fontWeight(run.bold || this.strong ? FontWeight.Bold : FontWeight.Normal)
            .fontStyle(run.italic ? FontStyle.Italic : FontStyle.Normal)
            .fontFamily(run.code || this.monospace ? 'monospace' : 'HarmonyOS Sans')
            .textBackgroundStyle({ color: run.code ? $r('app.color.mortise_fill') : Color.Transparent, radius: 4 })
            .decoration({
              type: run.strike ? TextDecorationType.LineThrough : TextDecorationType.None,
              color: this.colourOf(run),
            })
        } else {
          Span(run.text)
            .fontSize(this.textSize)
            .fontColor($r('app.color.mortise_accent'))
            .decoration({ type: TextDecorationType.Underline, color: $r('app.color.mortise_accent') })
            .onClick(() => openLink(this.getUIContext(), run.href))
        }
      }, (run: TextRun) => run.id)
    }
    .fontSize(this.textSize)
    .lineHeight(this.textSize * 1.5)
    .copyOption(CopyOptions.LocalDevice)
  }
}
