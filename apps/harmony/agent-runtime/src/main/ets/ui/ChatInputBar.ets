import { language } from '../state/Language';
import { Dictation } from '../voice/Dictation';
import { IconButton } from './IconButton';

@ComponentV2
export struct ChatInputBar {
  /** A turn runs, so Send becomes Stop. */
  @Param busy: boolean = false;
  @Param voice: boolean = true;
  /** Answers whether the message was accepted. One that was not comes back into the box. */
  @Event onSend: (text: string) => Promise<boolean> = (): Promise<boolean> => Promise.resolve(false);
  @Event onStop: () => void = (): void => {};
  @Local draft: string = '';
  private dictation: Dictation = new Dictation();

  aboutToDisappear(): void {
    this.dictation.cancel();
  }

  private async send(): Promise<void> {
    const text = this.draft;
    this.dictation.cancel();
    this.draft = '';
    if (!await this.onSend(text)) {
      this.draft = text + this.draft;
    }
  }

  private toggleDictation(): void {
    if (this.dictation.listening) {
      this.dictation.finish();
      return;
    }
    const typed = this.draft;
    this.dictation.start(getContext(this), (heard: string) => {
      this.draft = typed + heard;
    });
  }

  build() {
    Column({ space: 6 }) {
      if (this.dictation.problem !== '') {
        Text(`${language.words.notHeard}\n${this.dictation.problem}`)
          .width('100%')
          .fontSize(13)
          .fontColor($r('app.color.mortise_danger'))
      }
      Row({ space: 4 }) {
        TextArea({
          text: this.draft,
          placeholder: this.dictation.listening ? language.words.listening : language.words.placeholder,
        })
          .layoutWeight(1)
          .constraintSize({ minHeight: 40, maxHeight: 160 })
          .fontSize(16)
          .backgroundColor(Color.Transparent)
          .onChange((text: string) => {
            this.draft = text;
          })
        if (this.voice && this.dictation.available) {
          IconButton({
            icon: $r('app.media.mortise_microphone'),
            label: this.dictation.listening ? language.words.finishDictation : language.words.dictate,
            filled: this.dictation.listening,
            onPress: () => this.toggleDictation(),
          })
        }
        IconButton({
          icon: this.busy ? $r('app.media.mortise_stop') : $r('app.media.mortise_send'),
          label: this.busy ? language.words.stop : language.words.send,
          filled: true,
          available: this.busy || this.draft.trim() !== '',
          onPress: () => this.busy ? this.onStop() : this.send(),
        })
      }
      .width('100%')
      .alignItems(VerticalAlign.Bottom)
      .padding(4)
      .border({ width: 1, color: $r('app.color.mortise_border'), radius: 24 })
      .backgroundColor($r('app.color.mortise_surface'))
    }
    .width('100%')
    .padding({ left: 12, right: 12, top: 4, bottom: 8 })
  }
}
