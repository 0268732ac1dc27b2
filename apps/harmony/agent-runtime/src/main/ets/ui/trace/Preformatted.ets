@ComponentV2
export struct Preformatted {
  @Require @Param text: string;

  build() {
    Text(this.text)
      .width('100%')
      .fontSize(13)
      .fontFamily('monospace')
      .fontColor($r('app.color.mortise_text'))
      .copyOption(CopyOptions.LocalDevice)
      .padding(12)
      .borderRadius(8)
      .backgroundColor($r('app.color.mortise_surface'))
  }
}
