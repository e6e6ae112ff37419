/** Acts at once if it has been at rest, and otherwise once more when the gap is over. */
export class Throttle {
  private isOwed = false;
  private timer: NodeJS.Timeout | undefined = undefined;

  constructor(
    private readonly act: () => void,
    private readonly gapMs: () => number,
  ) {}

  readonly ask = (): void => {
    this.isOwed = this.timer !== undefined;
    if (this.isOwed) return;
    this.timer = setTimeout(() => {
      this.timer = undefined;
      if (this.isOwed) this.ask();
    }, this.gapMs());
    this.act();
  };

  stop(): void {
    clearTimeout(this.timer);
  }
}
