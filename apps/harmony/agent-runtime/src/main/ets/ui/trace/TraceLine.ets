/** One quiet line that opens to what is behind it. Its owner draws that below it. */
@ComponentV2
export struct TraceLine {
  @Require @Param label: string;
  @Require @Param status: string;
  @Require @Param open: boolean;
  @Param note: string = '';
  @Event onToggle: () => void = (): void => {};

  build() {
    Row({ space: 8 }) {
      if (this.status === 'completed') {
        Image($r('app.media.mortise_done')).width(16).height(16).fillColor($r('app.color.mortise_success'))
      } else if (this.status === 'failed') {
        Image($r('app.media.mortise_failed')).width(16).height(16).fillColor($r('app.color.mortise_danger'))
      } else if (this.status === 'pending') {
        Image($r('app.media.mortise_pending')).width(16).height(16).fillColor($r('app.color.mortise_text_muted'))
      } else {
        LoadingProgress().width(16).height(16).color($r('app.color.mortise_accent'))
      }
      Text(this.note === '' ? this.label : `${this.label} · ${this.note}`)
        .fontSize(14)
        .fontColor($r('app.color.mortise_text_muted'))
        .layoutWeight(1)
      Image($r('app.media.mortise_open'))
        .width(16)
        .height(16)
        .fillColor($r('app.color.mortise_text_muted'))
        .rotate({ angle: this.open ? 180 : 0 })
    }
    .width('100%')
    .constraintSize({ minHeight: 36 })
    .accessibilityGroup(true)
    .onClick(() => this.onToggle())
  }
}
