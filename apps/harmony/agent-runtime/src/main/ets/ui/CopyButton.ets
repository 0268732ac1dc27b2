import { pasteboard } from '@kit.BasicServicesKit';
import { toError } from '../device/failure';
import { language } from '../state/Language';
import { IconButton } from './IconButton';

@ComponentV2
export struct CopyButton {
  @Require @Param text: string;

  private async copy(): Promise<void> {
    let message = language.words.copied;
    try {
      await pasteboard.getSystemPasteboard().setData(pasteboard.createData(pasteboard.MIMETYPE_TEXT_PLAIN, this.text));
    } catch (failure) {
      message = toError(failure).message;
    }
    this.getUIContext().getPromptAction().showToast({ message: message });
  }

  build() {
    Row() {
      IconButton({ icon: $r('app.media.mortise_copy'), label: language.words.copy, onPress: () => this.copy() })
    }
  }
}
