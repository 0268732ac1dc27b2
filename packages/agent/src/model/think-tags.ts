const OPEN = '<think>';
const CLOSE = '</think>';

/** Splits a leading `<think>` block from the text, however its tags are cut. A later `<think>` is just text. */
export class ThinkTags {
  private place: 'start' | 'thinking' | 'after' | 'text' = 'start';
  private held = '';
  private readonly onText: (text: string) => void;
  private readonly onReasoning: (text: string) => void;

  constructor(onText: (text: string) => void, onReasoning: (text: string) => void) {
    this.onText = onText;
    this.onReasoning = onReasoning;
  }

  push(piece: string): void {
    if (this.place === 'text') {
      this.onText(piece);
      return;
    }
    const text = this.held + piece;
    this.held = '';
    if (this.place === 'thinking') this.think(text);
    else if (this.place === 'start') this.start(text);
    else if (text.trim()) this.move('text', text.trimStart());
  }

  /** Releases what looked like the start of a tag. */
  end(): void {
    if (this.place === 'thinking' && this.held) this.onReasoning(this.held);
    else if (this.held.trim()) this.onText(this.held);
  }

  private start(text: string): void {
    const trimmed = text.trimStart();
    if (trimmed.startsWith(OPEN)) this.move('thinking', trimmed.slice(OPEN.length));
    else if (OPEN.startsWith(trimmed)) this.held = text;
    else this.move('text', text);
  }

  private think(text: string): void {
    const close = text.indexOf(CLOSE);
    const tag = text.lastIndexOf('<');
    const stop = close >= 0 ? close : tag >= 0 && CLOSE.startsWith(text.slice(tag)) ? tag : text.length;
    if (stop > 0) this.onReasoning(text.slice(0, stop));
    if (close >= 0) this.move('after', text.slice(close + CLOSE.length));
    else this.held = text.slice(stop);
  }

  private move(place: ThinkTags['place'], rest: string): void {
    this.place = place;
    this.push(rest);
  }
}
