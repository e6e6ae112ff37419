import type { Json } from "../../model/json";
import type { CancelTimer, Clock } from "../ports/clock";
import type { SecretMask } from "./secret-mask";
import { StreamMask } from "./stream-mask";

const INTERVAL_MS = 50;
const MOST_ITEMS = 1000;
/** Each reader of a report holds it whole, however slowly it reads. */
const MOST_CHARACTERS = 64 * 1024;

export type LiveReport =
  { type: "node.progress"; progress: number; text?: string } | { type: "node.emitted"; items: Json[] };

/** Throttles an attempt's live reports. Only the newest progress matters, but no emitted value is dropped. */
export class LiveFeed {
  private progress: LiveReport | undefined = undefined;
  private items: Json[] = [];
  private characters = 0;
  private streamMask: StreamMask | undefined = undefined;
  private cancelQuiet: CancelTimer | undefined = undefined;

  constructor(
    private readonly clock: Clock,
    private readonly send: (report: LiveReport) => void,
  ) {}

  setProgress(progress: number, text: string | undefined): void {
    this.progress = { type: "node.progress", progress, ...(text !== undefined && { text }) };
    if (!this.cancelQuiet) this.tick();
  }

  emit(item: Json, mask: SecretMask | undefined): void {
    this.streamMask ??= mask && new StreamMask(mask, this.clock, (masked) => this.queue(masked));
    if (this.streamMask) this.streamMask.add(item);
    else this.queue(item);
  }

  close(): void {
    this.streamMask?.close();
    this.cancelQuiet?.();
    this.flush();
  }

  private queue(item: Json): void {
    this.items.push(item);
    this.characters += JSON.stringify(item).length;
    if (!this.cancelQuiet) this.tick();
    else if (this.items.length >= MOST_ITEMS || this.characters >= MOST_CHARACTERS) this.flush();
  }

  private readonly tick = (): void => {
    const hasNews = this.progress !== undefined || this.items.length > 0;
    this.cancelQuiet = hasNews ? this.clock.after(INTERVAL_MS, this.tick) : undefined;
    this.flush();
  };

  private flush(): void {
    const { progress, items } = this;
    [this.progress, this.items, this.characters] = [undefined, [], 0];
    if (progress) this.send(progress);
    if (items.length > 0) this.send({ type: "node.emitted", items });
  }
}
