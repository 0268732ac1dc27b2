import { abilityAccessCtrl } from '@kit.AbilityKit';
import type { common } from '@kit.AbilityKit';
import { toError } from '../device/failure';
import { SpeechEngine } from './SpeechEngine';

/** The microphone button's state. */
@ObservedV2
export class Dictation {
  readonly available: boolean = SpeechEngine.isAvailable();
  @Trace listening: boolean = false;
  @Trace problem: string = '';
  private engine: SpeechEngine | undefined = undefined;
  private started: boolean = false;

  async start(context: common.Context, onText: (text: string) => void): Promise<void> {
    const engine = new SpeechEngine();
    // Each step takes a while, during which the reader may have stopped.
    const wanted = (): boolean => this.engine === engine;
    const end = (problem: string): void => {
      if (wanted()) {
        this.cancel();
        this.problem = problem;
      }
    };
    this.engine = engine;
    this.listening = true;
    this.problem = '';
    try {
      const answer = await abilityAccessCtrl.createAtManager()
        .requestPermissionsFromUser(context, ['ohos.permission.MICROPHONE']);
      if (answer.authResults[0] !== abilityAccessCtrl.GrantStatus.PERMISSION_GRANTED) {
        end(context.resourceManager.getStringSync($r('app.string.mortise_no_microphone')));
      }
      if (wanted()) {
        await engine.start((text: string): void => {
          if (wanted()) {
            onText(text);
          }
        }, end);
      }
    } catch (failure) {
      end(toError(failure).message);
    }
    if (wanted()) {
      this.started = true;
    } else {
      engine.release();
    }
  }

  /** Keeps the words that are still being recognised. */
  finish(): void {
    if (this.started) {
      this.started = false;
      this.engine?.finish();
    } else {
      this.cancel();
    }
  }

  cancel(): void {
    const engine = this.engine;
    this.engine = undefined;
    this.listening = false;
    this.started = false;
    engine?.release();
  }
}
