import { language } from '../state/Language';

@ComponentV2
export struct TypingDots {
  @Local lit: boolean = false;

  build() {
    Row({ space: 5 }) {
      ForEach([0, 1, 2], (place: number) => {
        Row()
          .width(6)
          .height(6)
          .borderRadius(3)
          .backgroundColor($r('app.color.mortise_text_muted'))
          .opacity(this.lit ? 1 : 0.25)
          .animation({ duration: 500, delay: place * 160, iterations: -1, playMode: PlayMode.Alternate })
      }, (place: number) => `${place}`)
    }
    .height(24)
    .accessibilityGroup(true)
    .accessibilityText(language.words.working)
    .onAppear(() => {
      this.lit = true;
    })
  }
}
