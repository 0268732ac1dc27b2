// The web's UTF-8 classes, as far as the MCP client uses them, over the device's own.
import { host } from '../device/host.ts';

export class TextDecoder {
  private readonly decodeBytes = host.newDecoder(false);

  decode(bytes = new Uint8Array(), { stream = false } = {}): string {
    return this.decodeBytes(bytes, stream);
  }
}

export class TextDecoderStream extends TransformStream<Uint8Array, string> {
  constructor() {
    const decode = host.newDecoder(false);
    super({ transform: (bytes, controller) => controller.enqueue(decode(bytes, true)) });
  }
}

export class TextEncoder {
  encode(text: string): Uint8Array {
    return host.encode(text);
  }
}
