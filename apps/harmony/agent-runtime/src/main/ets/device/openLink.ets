import type { common, Want } from '@kit.AbilityKit';
import type { BusinessError } from '@kit.BasicServicesKit';

/** Hands an `http:`, `https:` or `mailto:` URL to the app that the system picks for it. */
export function openLink(ui: UIContext, url: string): void {
  const want: Want = /^mailto:/i.test(url)
    ? { action: 'ohos.want.action.sendToData', uri: url }
    : { action: 'ohos.want.action.viewData', entities: ['entity.system.browsable'], uri: url };
  (ui.getHostContext() as common.UIAbilityContext).startAbility(want).catch((failure: BusinessError) => {
    ui.getPromptAction().showToast({ message: failure.message });
  });
}
