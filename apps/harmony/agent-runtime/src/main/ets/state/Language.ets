import type { common, Configuration, EnvironmentCallback } from '@kit.AbilityKit';
import { i18n } from '@kit.LocalizationKit';
import { useLanguage } from '../dist/core';
import type { Words } from '../dist/core';

/** The web chat's words, in the system's language. A component that reads them is drawn again when that changes. */
@ObservedV2
export class Language {
  @Trace words: Words = useLanguage(i18n.System.getSystemLanguage());
  private following: boolean = false;

  follow(context: common.Context): void {
    if (this.following) {
      return;
    }
    this.following = true;
    const callback: EnvironmentCallback = {
      onConfigurationUpdated: (configuration: Configuration): void => {
        this.words = useLanguage(configuration.language ?? i18n.System.getSystemLanguage());
      },
      onMemoryLevel: (): void => {},
    };
    context.getApplicationContext().on('environment', callback);
  }
}

export const language: Language = new Language();
