// The only use of Core Speech Kit. The open SDK lacks its declarations, so this file alone is not type-checked.
import { speechRecognizer } from '@kit.CoreSpeechKit';

const ON_DEVICE = 1;
const FROM_MICROPHONE = 0;

/** One spell of listening, in Mandarin, which is all that the recogniser takes. It ends by itself after a silence. */
export class SpeechEngine {
  private readonly sessionId: string = `mortise-${Date.now()}`;
  private engine: speechRecognizer.SpeechRecognitionEngine | undefined = undefined;

  static isAvailable(): boolean {
    return canIUse('SystemCapability.AI.SpeechRecognizer');
  }

  /** `onText` gets all that was heard so far. `onEnd` gets what went wrong, or nothing. */
  async start(onText: (text: string) => void, onEnd: (problem: string) => void): Promise<void> {
    const engine: speechRecognizer.SpeechRecognitionEngine =
      await speechRecognizer.createEngine({ language: 'zh-CN', online: ON_DEVICE });
    this.engine = engine;
    const listener: speechRecognizer.RecognitionListener = {
      onStart: (): void => {},
      onEvent: (): void => {},
      onResult: (_session: string, heard: speechRecognizer.SpeechRecognitionResult): void => {
        if (heard.result !== '') {
          onText(heard.result);
        }
      },
      onComplete: (): void => onEnd(''),
      onError: (_session: string, code: number, message: string): void => onEnd(`${message}, code ${code}`),
    };
    engine.setListener(listener);
    const extraParams: Record<string, Object> = { 'recognitionMode': FROM_MICROPHONE, 'maxAudioDuration': 60000 };
    engine.startListening({
      sessionId: this.sessionId,
      audioInfo: { audioType: 'pcm', sampleRate: 16000, soundChannel: 1, sampleBit: 16 },
      extraParams: extraParams,
    });
  }

  /** Stops listening. The last words and the end still come. */
  finish(): void {
    this.engine?.finish(this.sessionId);
  }

  /** Frees the microphone. */
  release(): void {
    this.engine?.shutdown();
    this.engine = undefined;
  }
}
