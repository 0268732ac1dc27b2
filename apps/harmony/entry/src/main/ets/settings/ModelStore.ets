import type { common } from '@kit.AbilityKit';
import { preferences } from '@kit.ArkData';
import { saveApiKey } from 'agent_runtime';
import type { LlmClientConfig } from 'agent_runtime';

/** The model's address and name go in the app's preferences, and its key in the asset store. */
export class ModelStore {
  private readonly stored: preferences.Preferences;

  constructor(context: common.Context) {
    this.stored = preferences.getPreferencesSync(context, { name: 'model' });
  }

  load(): LlmClientConfig {
    return { baseUrl: this.stored.getSync('baseUrl', '') as string, model: this.stored.getSync('model', '') as string };
  }

  /** Without `apiKey`, the key that is stored for that address stays. */
  async save(baseUrl: string, model: string, apiKey: string | undefined): Promise<void> {
    if (apiKey !== undefined) {
      await saveApiKey(baseUrl, apiKey);
    }
    this.stored.putSync('baseUrl', baseUrl.trim());
    this.stored.putSync('model', model.trim());
    await this.stored.flush();
  }
}
