import type { Model, ModelReply, ModelRequest, ReplyListener } from '@mortise/agent';

const MASK = '[key]';
/** Servers that need no key are given placeholders such as "ollama", which a reply may hold for good reason. */
const SHORTEST_REAL_KEY = 12;

/** Keeps the key out of a model's replies: some gateways report a bad key as a reply. The client sees to errors. */
export function hideKey(model: Model, key = ''): Model {
  if (key.length < SHORTEST_REAL_KEY) return model;
  return {
    contextTokens: model.contextTokens,
    async reply(request: ModelRequest, listener: ReplyListener): Promise<ModelReply> {
      const stream = new MaskedStream(key);
      const reply = await model.reply(request, {
        onText: (text) => stream.write('text', text, (safe) => listener.onText(safe)),
        onReasoning: (text) => stream.write('reasoning', text, (safe) => listener.onReasoning(safe)),
        onToolCallDelta: (text, call) => stream.write(call, text, (safe) => listener.onToolCallDelta(safe, call)),
        onToolCallStart: (call) => {
          stream.release();
          listener.onToolCallStart(call);
        },
      });
      stream.release();
      maskInPlace(reply.message, key);
      return reply;
    },
  };
}

/** Holds back an ending that could be the start of the key, since the key may arrive in pieces. */
class MaskedStream {
  private readonly key: string;
  private held?: { channel: unknown; text: string; send(text: string): void };

  constructor(key: string) {
    this.key = key;
  }

  write(channel: unknown, piece: string, send: (text: string) => void): void {
    if (this.held?.channel !== channel) this.release();
    const text = ((this.held?.text ?? '') + piece).replaceAll(this.key, MASK);
    let safe = Math.max(0, text.length - this.key.length);
    while (!this.key.startsWith(text.slice(safe))) safe++;
    this.held = { channel, text: text.slice(safe), send };
    if (safe > 0) send(text.slice(0, safe));
  }

  release(): void {
    if (this.held?.text) this.held.send(this.held.text);
    this.held = undefined;
  }
}

/** In place, because the listener already knows the reply's calls by their identity. */
function maskInPlace(value: object, key: string): void {
  for (const [name, field] of Object.entries(value)) {
    if (typeof field === 'string') Reflect.set(value, name, field.replaceAll(key, MASK));
    else if (typeof field === 'object' && field !== null) maskInPlace(field, key);
  }
}
