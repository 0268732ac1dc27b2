import type { BarPart, CardPart, CheckPart, FieldPart, MediaPart, MomentPart, SliderPart } from '../../dist/core';

/** The parts of a card that hold no others: fields, media and a chart's bars. */
@ComponentV2
export struct CardControl {
  @Require @Param part: CardPart;

  private field(): FieldPart {
    return this.part as FieldPart;
  }

  private range(): SliderPart {
    return this.part as SliderPart;
  }

  private media(): MediaPart {
    return this.part as MediaPart;
  }

  private pickMoment(): void {
    const moment = this.part as MomentPart;
    const selected = new Date(moment.value ?? Date.now());
    if (moment.picker === 'time') {
      this.getUIContext().showTimePickerDialog({
        selected: selected,
        onAccept: (time: TimePickerResult) => moment.set(selected.setHours(time.hour, time.minute)),
      });
      return;
    }
    this.getUIContext().showDatePickerDialog({
      selected: selected,
      start: moment.min === undefined ? new Date(1900, 0, 31) : new Date(moment.min),
      end: moment.max === undefined ? new Date(2100, 11, 31) : new Date(moment.max),
      showTime: moment.picker === 'datetime-local',
      onDateAccept: (date: Date) => moment.set(date.getTime()),
    });
  }

  @Builder
  textField() {
    if (this.field().variant === 'longText') {
      TextArea({ text: this.field().value, placeholder: this.field().placeholder })
        .constraintSize({ minHeight: 80 })
        .borderRadius(8)
        .accessibilityText(this.part.label)
        .onChange((value: string) => this.field().set(value))
    } else {
      // A number gets the full keyboard, because the numeric one has no minus sign.
      TextInput({ text: this.field().value, placeholder: this.field().placeholder })
        .type(this.field().variant === 'obscured' ? InputType.Password : InputType.Normal)
        .enableAutoFill(false)
        .borderRadius(8)
        .accessibilityText(this.part.label)
        .onChange((value: string) => this.field().set(value))
    }
  }

  @Builder
  bar() {
    Row({ space: 8 }) {
      Text(this.part.label).fontSize(13).fontColor($r('app.color.mortise_text')).layoutWeight(1)
      Text((this.part as BarPart).text).fontSize(13).fontColor($r('app.color.mortise_text_muted'))
    }
    .width('100%')

    Row()
      .width(`${(this.part as BarPart).share * 100}%`)
      .height(6)
      .margin({ top: 4 })
      .borderRadius(3)
      .backgroundColor($r('app.color.mortise_accent'))
  }

  build() {
    Column() {
      if (this.part.kind === 'field') {
        this.textField()
      } else if (this.part.kind === 'check') {
        // A Row with no width never shrinks its children, so a long label would run off the card.
        Stack({ alignContent: Alignment.Start }) {
          Text(this.part.label).fontSize(15).fontColor($r('app.color.mortise_text')).margin({ left: 32 })
          Checkbox()
            .select((this.part as CheckPart).checked)
            .selectedColor($r('app.color.mortise_accent'))
            .accessibilityText(this.part.label)
            .onChange((checked: boolean) => (this.part as CheckPart).set(checked))
        }
      } else if (this.part.kind === 'slider') {
        Slider({ value: this.range().value, min: this.range().min, max: this.range().max, step: this.range().step })
          .selectedColor($r('app.color.mortise_accent'))
          .accessibilityText(this.part.label)
          .onChange((value: number) => this.range().set(value))
      } else if (this.part.kind === 'moment') {
        Button((this.part as MomentPart).text || '—', { type: ButtonType.Normal })
          .constraintSize({ minWidth: 140 })
          .borderRadius(8)
          .fontColor($r('app.color.mortise_text'))
          .backgroundColor($r('app.color.mortise_fill'))
          .onClick(() => this.pickMoment())
      } else if (this.part.kind === 'bar') {
        this.bar()
      } else if (this.media().plays) {
        Video({ src: this.media().url }).width('100%').height(this.media().height).objectFit(ImageFit.Contain)
      } else {
        Image(this.media().url)
          .width(this.media().square ? this.media().height : '100%')
          .height(this.media().height)
          .borderRadius(8)
          .accessibilityText(this.part.label)
      }
    }
    .alignItems(HorizontalAlign.Start)
  }
}
