import type { Step, StepsRow } from '../../dist/core';
import { Slot } from '../../state/Slot';
import { Preformatted } from './Preformatted';
import { TraceLine } from './TraceLine';

/** A plan's tasks as a checklist, or a single tool call. */
@ComponentV2
export struct StepsView {
  @Require @Param slot: Slot;

  build() {
    Column() {
      if ((this.slot.value as StepsRow).title !== '') {
        Text((this.slot.value as StepsRow).title)
          .fontSize(14)
          .fontWeight(FontWeight.Medium)
          .fontColor($r('app.color.mortise_text'))
      }
      ForEach(this.slot.children, (child: Slot) => {
        StepView({ step: child.value as Step })
      }, (child: Slot) => child.id)
    }
    .width('100%')
    .alignItems(HorizontalAlign.Start)
  }
}

@ComponentV2
struct StepView {
  @Require @Param step: Step;
  @Local open: boolean = false;

  build() {
    Column() {
      TraceLine({
        label: this.step.label,
        status: this.step.status,
        note: this.step.note,
        open: this.open,
        onToggle: () => {
          this.open = !this.open;
        },
      })
      if (this.step.error !== '') {
        Text(this.step.error).width('100%').fontSize(13).fontColor($r('app.color.mortise_danger')).padding({ left: 24 })
      }
      if (this.open) {
        Preformatted({ text: this.step.details() })
      }
    }
    .width('100%')
  }
}
