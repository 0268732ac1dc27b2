import { ConfigurationConstant, UIAbility } from '@kit.AbilityKit';
import { KeyboardAvoidMode } from '@kit.ArkUI';
import type { window } from '@kit.ArkUI';
import type { BusinessError } from '@kit.BasicServicesKit';

export default class EntryAbility extends UIAbility {
  onCreate(): void {
    this.context.getApplicationContext().setColorMode(ConfigurationConstant.ColorMode.COLOR_MODE_NOT_SET);
  }

  onWindowStageCreate(stage: window.WindowStage): void {
    stage.loadContent('pages/Index').then(() => {
      // By default the keyboard pushes the whole page up, and the top of the chat off the screen.
      stage.getMainWindowSync().getUIContext().setKeyboardAvoidMode(KeyboardAvoidMode.RESIZE);
    }).catch((failure: BusinessError) => {
      console.error(`The page could not be loaded: ${failure.message}`);
    });
  }
}
