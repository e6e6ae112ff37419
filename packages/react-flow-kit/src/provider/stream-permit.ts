import { Observable } from "../state/observable";
import { newRequestId } from "../ui/request-id";

/** Over HTTP/1.1 a browser has six connections to a server for all its tabs, and an open stream keeps one. */
const MOST_OPEN_STREAMS = 2;

/** Whether a follower may keep a stream open: it is among the last that were looked at, in any tab. */
export class StreamPermit extends Observable<{ isHeld: boolean }> {
  private readonly id = newRequestId();
  private readonly channel = new BroadcastChannel("fredica-streams");
  private readonly listening = new AbortController();
  /** Those that have asked since this one did. Undefined in a tab that nobody has looked at yet. */
  private newer: Set<string> | undefined;

  constructor() {
    super({ isHeld: false });
    const { signal } = this.listening;
    this.channel.onmessage = ({ data }: MessageEvent<{ id: string; wants: boolean }>) => {
      this.newer?.[data.wants ? "add" : "delete"](data.id);
      this.review();
    };
    addEventListener("focus", () => this.ask(), { signal });
    addEventListener("pagehide", () => this.tell(false), { signal });
    document.addEventListener("visibilitychange", () => this.ask(), { signal });
    this.ask();
  }

  release(): void {
    this.listening.abort();
    this.tell(false);
    this.channel.close();
  }

  private ask(): void {
    if (document.hidden) return;
    this.newer = new Set();
    this.tell(true);
    this.review();
  }

  private tell(wants: boolean): void {
    this.channel.postMessage({ id: this.id, wants });
  }

  private review(): void {
    this.set({ isHeld: this.newer !== undefined && this.newer.size < MOST_OPEN_STREAMS });
  }
}
