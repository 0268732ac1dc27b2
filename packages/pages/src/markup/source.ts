/** A piece of parsing that pauses, by yielding, whenever it runs out of text. */
export type Reading<Result> = Generator<void, Result, void>;

/** A mistake in markup, at an offset into it. */
export class MarkupError extends Error {
  readonly offset: number;

  constructor(message: string, offset: number) {
    super(message);
    this.offset = offset;
  }
}

/** Text that is still arriving. A reader waits for what it needs, so how the text was split cannot matter. */
export class Source {
  ended = false;
  private text = '';
  private at = 0;
  private dropped = 0;

  get offset(): number {
    return this.dropped + this.at;
  }

  append(fragment: string): void {
    this.dropped += this.at;
    this.text = this.text.slice(this.at) + fragment;
    this.at = 0;
  }

  /** The next characters; fewer at the end. */
  *peek(count = 1): Reading<string> {
    while (this.text.length - this.at < count && !this.ended) yield;
    return this.text.slice(this.at, this.at + count);
  }

  *take(count = 1): Reading<string> {
    const taken = yield* this.peek(count);
    this.at += taken.length;
    return taken;
  }

  *takeIf(expected: string): Reading<boolean> {
    for (let length = 1; length <= expected.length; length++) {
      if (!expected.startsWith(yield* this.peek(length))) return false;
    }
    if (!this.text.startsWith(expected, this.at)) return false;
    this.at += expected.length;
    return true;
  }

  /** Everything before the first character that the global pattern `stop` matches. */
  *takeUntil(stop: RegExp, onPiece?: (piece: string) => void): Reading<string> {
    let taken = '';
    for (;;) {
      stop.lastIndex = this.at;
      const found = stop.test(this.text);
      const piece = this.text.slice(this.at, found ? stop.lastIndex - 1 : undefined);
      this.at += piece.length;
      taken += piece;
      if (piece) onPiece?.(piece);
      if (found || this.ended) return taken;
      yield;
    }
  }

  /** Everything up to and including `end`. */
  *takeThrough(end: string): Reading<string> {
    let taken = '';
    while (!(yield* this.takeIf(end))) {
      const character = yield* this.take();
      if (!character) return taken;
      taken += character;
    }
    return taken + end;
  }
}
