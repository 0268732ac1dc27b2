/** Decides when the list goes to its end: as the content grows, until the reader drags it away. */
@ObservedV2
export class EndFollower {
  @Trace following: boolean = true;
  endInView: boolean = true;
  private dragged: boolean = false;
  /** The reader has touched the list since it last had news, so whatever grows is something that they opened. */
  private held: boolean = false;
  private readonly goToEnd: () => void;

  constructor(goToEnd: () => void) {
    this.goToEnd = goToEnd;
  }

  resume(): void {
    this.following = true;
    this.dragged = false;
    this.onNews();
  }

  onNews(): void {
    this.held = false;
    this.onResize();
  }

  onResize(): void {
    if (this.following && !this.held) {
      this.goToEnd();
    }
  }

  onTouch(): void {
    this.held = true;
  }

  onDrag(): void {
    this.dragged = true;
    this.following = false;
  }

  onRest(): void {
    if (this.dragged) {
      this.following = this.endInView;
    }
    this.dragged = false;
  }
}
