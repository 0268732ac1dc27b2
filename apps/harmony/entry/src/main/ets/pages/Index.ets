import { AgentChatView } from 'agent_runtime';
import { Assistant } from '../Assistant';
import { ModelSettings } from '../settings/ModelSettings';

@Entry
@ComponentV2
struct Index {
  @Local inSettings: boolean = false;
  private assistant: Assistant = new Assistant(getContext(this));

  aboutToAppear(): void {
    this.inSettings = !this.assistant.hasModel();
  }

  aboutToDisappear(): void {
    this.assistant.runtime.destroy();
  }

  onBackPress(): boolean {
    const handled = this.inSettings;
    this.inSettings = false;
    return handled;
  }

  private confirmClear(): void {
    this.getUIContext().showAlertDialog({
      message: $r('app.string.clear_question'),
      primaryButton: { value: $r('app.string.cancel'), action: () => {} },
      secondaryButton: {
        value: $r('app.string.clear'),
        fontColor: $r('app.color.danger'),
        action: () => this.assistant.session.clear(),
      },
    });
  }

  build() {
    Column() {
      Row() {
        Text(this.inSettings ? $r('app.string.settings') : $r('app.string.app_name'))
          .fontSize(20)
          .fontWeight(FontWeight.Bold)
          .layoutWeight(1)
        if (!this.inSettings) {
          Button($r('app.string.clear'), { buttonStyle: ButtonStyleMode.TEXTUAL })
            .onClick(() => this.confirmClear())
        }
        Button(this.inSettings ? $r('app.string.cancel') : $r('app.string.model'), { buttonStyle: ButtonStyleMode.TEXTUAL })
          .onClick(() => {
            this.inSettings = !this.inSettings;
          })
      }
      .width('100%')
      .height(56)
      .padding({ left: 16, right: 4 })

      Stack() {
        // Hidden, not removed, so that a half-typed message and the place in the list are kept.
        Column() {
          AgentChatView({
            session: this.assistant.session,
            hasSettings: true,
            onOpenSettings: () => {
              this.inSettings = true;
            },
          })
        }
        .visibility(this.inSettings ? Visibility.Hidden : Visibility.Visible)

        if (this.inSettings) {
          ModelSettings({
            store: this.assistant.store,
            onSaved: () => {
              this.assistant.applySettings();
              this.inSettings = false;
            },
          })
        }
      }
      .width('100%')
      .layoutWeight(1)
    }
    .width('100%')
    .height('100%')
    .backgroundColor($r('app.color.background'))
  }
}
