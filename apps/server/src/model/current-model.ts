import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { type Model, messageOf } from '@mortise/agent';
import type { ConnectionTest, Endpoint, ModelSetting, ModelStatus } from '../api/schemas.ts';
import type { Settings } from '../data-folder/settings.ts';
import { defaultLocalModel, type LocalModelProgress } from '../local-model/index.ts';
import { log } from '../operations/log.ts';
import { Refusal } from '../refusal.ts';
import { loadChoice, type ModelChoice, overridingVariables, saveChoice, withKnownKey } from './choice.ts';
import { type OpenModel, openModel, testConnection } from './open-model.ts';

type Stage =
  | { state: 'unset' }
  | { state: 'preparing'; cancel: AbortController; progress?: LocalModelProgress }
  | { state: 'ready'; open: OpenModel; users: Set<Promise<unknown>> }
  | { state: 'failed'; error: string };

/** The server's model: which one it is, and how far it is from being usable. */
export class CurrentModel {
  /** For work that outlasts a choice: each reply comes from the model of that moment. */
  readonly whicheverIsChosen: Model = {
    reply: async (request, listener) => this.use(({ model }) => model.reply(request, listener)),
  };
  private readonly settings: Settings;
  private readonly environment: NodeJS.ProcessEnv;
  private choice?: ModelChoice;
  private switching?: Promise<void>;
  private stage: Stage = { state: 'unset' };

  constructor(settings: Settings, environment: NodeJS.ProcessEnv) {
    this.settings = settings;
    this.environment = environment;
  }

  /** Takes up the model that the environment or the saved setting names. A fault shows in the status. */
  async restore(): Promise<void> {
    try {
      await this.switchTo(await loadChoice(this.settings, this.environment));
    } catch (error) {
      this.stage = { state: 'failed', error: messageOf(error) };
    }
  }

  /** Takes up a choice that was made through another process. If that cannot be read, the last one stands. */
  async refresh(): Promise<void> {
    if (!this.settings.isShared) return;
    const choice = await loadChoice(this.settings, this.environment).catch(() => undefined);
    if (choice && !isDeepStrictEqual(choice, this.choice)) await this.switchTo(choice);
    await this.switching;
  }

  async choose(setting: ModelSetting): Promise<void> {
    const variables = overridingVariables(this.environment).join(' and ');
    if (variables) {
      throw new Refusal('set_by_environment', `The model is set by ${variables}. Unset that and restart Mortise.`);
    }
    await this.refresh();
    const complete = setting.kind === 'endpoint' ? withKnownKey(setting, this.choice) : setting;
    const choice = await saveChoice(this.settings, complete);
    // Opening it again would restart a download, or hold the weights in memory twice.
    if (choice.kind === 'local' && this.choice?.kind === 'local' && this.stage.state !== 'failed') return;
    await this.switchTo(choice);
  }

  async test(endpoint: Endpoint): Promise<ConnectionTest> {
    await this.refresh();
    return testConnection(withKnownKey(endpoint, this.choice));
  }

  status(): ModelStatus {
    const { stage, choice } = this;
    const source = overridingVariables(this.environment).length > 0 ? 'environment' : 'settings';
    return {
      state: stage.state,
      ...(stage.state !== 'unset' && { source }),
      ...(choice && describe(choice)),
      ...(stage.state === 'preparing' && { progress: stage.progress }),
      ...(stage.state === 'failed' && { error: stage.error }),
      local: { name: defaultLocalModel.name, bytes: defaultLocalModel.bytes },
    };
  }

  /** Lends the model to `work`. It stays open until that is done, even if another is chosen meanwhile. */
  async use<Result>(work: (model: OpenModel) => Promise<Result>): Promise<Result> {
    await this.refresh();
    const { stage } = this;
    switch (stage.state) {
      case 'unset':
        throw new Refusal('not_configured', 'No model is set. Choose one in the settings, then send this again.');
      case 'failed':
        throw new Refusal('not_configured', stage.error);
      case 'preparing':
        throw new Refusal('model_not_ready', 'The local model is still being prepared. Send this again once it is.');
      case 'ready': {
        const done = work(stage.open).finally(() => stage.users.delete(done));
        stage.users.add(done);
        return done;
      }
    }
  }

  close(): Promise<void> {
    return this.switchTo(undefined);
  }

  /** An endpoint is ready when this resolves. A local model goes on preparing in the background. */
  private async switchTo(choice: ModelChoice | undefined): Promise<void> {
    const old = this.stage;
    if (old.state === 'preparing') old.cancel.abort();
    if (old.state === 'ready') {
      Promise.allSettled(old.users)
        .then(old.open.close)
        .catch((error) => log('warn', 'The previous model could not be closed.', { error }));
    }
    this.choice = choice;
    this.stage = { state: 'unset' };
    const prepared = choice && this.prepare(choice);
    if (choice?.kind === 'endpoint') this.switching = prepared;
    await this.switching;
  }

  private async prepare(choice: ModelChoice): Promise<void> {
    const stage: Stage = { state: 'preparing', cancel: new AbortController() };
    this.stage = stage;
    try {
      const onProgress = (progress: LocalModelProgress): void => {
        stage.progress = progress;
      };
      const open = await openModel(choice, { signal: stage.cancel.signal, onProgress });
      if (this.stage === stage) this.stage = { state: 'ready', open, users: new Set() };
      else await open.close();
    } catch (error) {
      if (this.stage === stage) this.stage = { state: 'failed', error: messageOf(error) };
    }
  }
}

function describe(choice: ModelChoice): Partial<ModelStatus> {
  const { kind, model } = choice;
  if (kind === 'endpoint') return { kind, model, baseUrl: choice.baseUrl, hasKey: Boolean(choice.apiKey) };
  return { kind, model: model === defaultLocalModel.source ? defaultLocalModel.name : path.basename(model) };
}
