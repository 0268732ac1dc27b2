import { hasApiKey, messageOf, providers } from 'agent_runtime';
import type { Provider } from 'agent_runtime';
import { ModelStore } from './ModelStore';

@Extend(Text)
function caption() {
  .fontSize(13)
  .fontColor($r('app.color.muted'))
  .margin({ top: 12 })
}

@ComponentV2
export struct ModelSettings {
  @Require @Param store: ModelStore;
  @Event onSaved: () => void = (): void => {};
  @Local baseUrl: string = '';
  @Local model: string = '';
  @Local apiKey: string = '';
  @Local keyStored: boolean = false;
  @Local problem: string = '';

  aboutToAppear(): void {
    const saved = this.store.load();
    this.model = saved.model || providers[0].model;
    this.useAddress(saved.baseUrl || providers[0].baseUrl);
  }

  private async useAddress(baseUrl: string): Promise<void> {
    this.baseUrl = baseUrl;
    const stored = await hasApiKey(baseUrl).catch(() => false);
    if (baseUrl === this.baseUrl) {
      this.keyStored = stored;
    }
  }

  private presetIndex(): number {
    return providers.findIndex((provider: Provider) => provider.baseUrl === this.baseUrl);
  }

  private async save(apiKey: string | undefined): Promise<void> {
    try {
      await this.store.save(this.baseUrl, this.model, apiKey);
      this.onSaved();
    } catch (failure) {
      this.problem = messageOf(failure);
    }
  }

  build() {
    Scroll() {
      Column({ space: 6 }) {
        Text($r('app.string.provider')).caption()
        Select(providers.map((provider: Provider): SelectOption => ({ value: provider.name })))
          .selected(this.presetIndex())
          .value(this.presetIndex() < 0 ? $r('app.string.other_provider') : providers[this.presetIndex()].name)
          .onSelect((index: number) => {
            this.model = providers[index].model;
            // A key that was typed for one provider must not be saved for another.
            this.apiKey = '';
            this.useAddress(providers[index].baseUrl);
          })
        Text($r('app.string.base_url')).caption()
        TextInput({ text: this.baseUrl, placeholder: 'https://' })
          .type(InputType.URL)
          .onChange((text: string) => this.useAddress(text))
        Text($r('app.string.model')).caption()
        TextInput({ text: this.model })
          .onChange((text: string) => {
            this.model = text;
          })
        Text($r('app.string.api_key')).caption()
        TextInput({ text: this.apiKey, placeholder: this.keyStored ? $r('app.string.key_stored') : '' })
          .type(InputType.Password)
          .enableAutoFill(false)
          .onChange((text: string) => {
            this.apiKey = text;
          })
        Text($r('app.string.key_note')).caption()
        if (this.problem !== '') {
          Text(this.problem).fontSize(14).fontColor($r('app.color.danger'))
        }
        Button($r('app.string.save'))
          .width('100%')
          .margin({ top: 18 })
          .enabled(this.baseUrl.trim() !== '' && this.model.trim() !== '')
          .onClick(() => this.save(this.apiKey.trim() === '' ? undefined : this.apiKey))
        if (this.keyStored) {
          Button($r('app.string.remove_key'), { buttonStyle: ButtonStyleMode.TEXTUAL, role: ButtonRole.ERROR })
            .width('100%')
            .onClick(() => this.save(''))
        }
      }
      .width('100%')
      .constraintSize({ maxWidth: 560 })
      .alignItems(HorizontalAlign.Start)
      .padding(16)
    }
    .width('100%')
    .height('100%')
    .align(Alignment.Top)
    .backgroundColor($r('app.color.background'))
  }
}
