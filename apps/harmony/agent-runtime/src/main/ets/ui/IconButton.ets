@ComponentV2
export struct IconButton {
  @Require @Param icon: Resource;
  @Require @Param label: string;
  @Param filled: boolean = false;
  @Param available: boolean = true;
  @Event onPress: () => void = (): void => {};

  build() {
    Button({ type: ButtonType.Circle }) {
      Image(this.icon)
        .width(20)
        .height(20)
        .draggable(false)
        .fillColor(this.filled ? $r('app.color.mortise_on_accent') : $r('app.color.mortise_text_muted'))
    }
    .width(40)
    .height(40)
    .backgroundColor(this.filled ? $r('app.color.mortise_accent') : Color.Transparent)
    .enabled(this.available)
    .accessibilityText(this.label)
    .onClick(() => this.onPress())
  }
}
