@ComponentV2
export struct TextButton {
  @Require @Param label: string;
  @Param primary: boolean = false;
  @Event onPress: () => void = (): void => {};

  build() {
    Button(this.label, { type: ButtonType.Normal })
      .height(40)
      .borderRadius(8)
      .fontSize(14)
      .fontColor(this.primary ? $r('app.color.mortise_on_accent') : $r('app.color.mortise_text'))
      .backgroundColor(this.primary ? $r('app.color.mortise_accent') : $r('app.color.mortise_fill'))
      .onClick(() => this.onPress())
  }
}
