import { type Definition, hasEnded, type RunEvent } from "@fredica/core";
import type { Host } from "../host/open-engine";
import { LiveView } from "../terminal/live-view";
import { PlainView } from "../terminal/plain-view";
import { type ProgressView, RunProgress } from "../terminal/run-progress";
import { isInteractive } from "../terminal/streams";
import { openApprovals } from "./approvals";
import { askApproval, tellQuestion } from "./ask-approval";
import { isWorthShowing } from "./built-in";

export interface Manner {
  /** At an approval: ask at the terminal, leave the run waiting, or stay until someone else answers. */
  atApproval: "ask" | "leave" | "stay";
  /** Leave it at a timer too. */
  leavesTimers?: boolean;
  /** The `seq` of the last event that the user has seen. */
  shownUpTo?: number;
}

/** Stays with a run and shows its progress, until it ends or is left waiting. */
export class Attendant {
  /** The approvals whose questions have been shown. */
  readonly told = new Set<string>();
  private readonly done = new AbortController();
  private question: { node: string; withdrawn: AbortController } | undefined = undefined;
  private fault: { error: unknown } | undefined = undefined;
  private readonly progress: RunProgress;

  constructor(
    private readonly host: Host,
    private readonly runId: string,
    definition: Definition,
    private manner: Manner,
  ) {
    this.progress = new RunProgress(viewFor(definition), (milestone) => isWorthShowing(milestone, definition));
  }

  /** `earlyProgress` is what tasks reported before this call, which no stored event holds. */
  async attend(earlyProgress: ReadonlyMap<string, RunEvent>): Promise<void> {
    const { engine } = this.host;
    const stopListening = engine.on("error", (error) => this.progress.log("engine", String(error)));
    try {
      for await (const event of engine.runs.events(this.runId, { signal: this.done.signal })) {
        this.progress.follow(event, event.seq <= (this.manner.shownUpTo ?? 0) && !("live" in event));
        const early = event.type === "node.started" && earlyProgress.get(event.node_id);
        if (early && early.seq >= event.seq) this.progress.follow(early);
        const asked = this.question && this.progress.trace.nodes.get(this.question.node);
        if (asked && hasEnded(asked.status)) this.withdrawQuestion();
        if (this.isWaiting && !this.question && (await this.isLatest(event.seq))) await this.onWaiting();
      }
    } catch (error) {
      if (!this.done.signal.aborted) throw error;
    } finally {
      stopListening();
      this.question?.withdrawn.abort();
      this.progress.close();
    }
    if (this.fault) throw this.fault.error;
  }

  /** Whether nothing is going on but a wait for a person. */
  get isAtApproval(): boolean {
    return this.isWaiting && this.waits.some(({ asks }) => asks);
  }

  stopWatching(): void {
    this.done.abort();
  }

  /** Lets another command carry the run on. False if the run has moved meanwhile, so that this one stays with it. */
  async leave(): Promise<boolean> {
    const { own, store } = this.host;
    if (own) {
      await own.release();
      // Whoever answers looks for an owner afterwards, so one of the two sees the other.
      const [head] = await store.readRunHeads([this.runId]);
      if (head?.status !== "waiting") {
        await own.claim();
        return false;
      }
    }
    this.stopWatching();
    return true;
  }

  private get isWaiting(): boolean {
    return this.progress.trace.isWaiting;
  }

  private get waits(): { asks: boolean; until: number | null }[] {
    return [...this.progress.trace.active].flatMap(({ wait }) => wait ?? []);
  }

  private async isLatest(seq: number): Promise<boolean> {
    const [head] = await this.host.store.readRunHeads([this.runId]);
    return head?.seq === seq;
  }

  private async onWaiting(): Promise<void> {
    const { engine, own } = this.host;
    const { atApproval, leavesTimers } = this.manner;
    const { waits } = this;
    // Its time ran out while nobody had the run, and this engine is about to say so.
    if (own && waits.some(({ until }) => until !== null && until * 1000 <= Date.now())) return;
    const hasTimers = waits.some(({ asks }) => !asks);
    if (atApproval === "leave" && (leavesTimers || !hasTimers)) {
      await this.leave();
      return;
    }
    if (!this.isAtApproval) return;
    const approvals = await openApprovals(engine, await engine.runs.get(this.runId));
    const [first] = approvals;
    if (atApproval === "ask" && first) {
      const question = { node: first.node, withdrawn: new AbortController() };
      this.question = question;
      this.told.add(first.node);
      this.progress.pause();
      // Not awaited, as the answer may also come from elsewhere.
      askApproval(engine, this.runId, first, question.withdrawn.signal)
        .then((isAnswered) => isAnswered || question.withdrawn.signal.aborted || this.leaveForLater())
        .catch((error: unknown) => {
          this.fault = { error };
          this.stopWatching();
        });
      return;
    }
    this.progress.pause();
    for (const approval of approvals) {
      if (!this.told.has(approval.node)) tellQuestion(approval);
      this.told.add(approval.node);
    }
    this.progress.resume();
  }

  private leaveForLater(): Promise<boolean> {
    // If another branch is at work, the run is left when that is over.
    this.manner = { ...this.manner, atApproval: "leave", leavesTimers: true };
    this.withdrawQuestion();
    return this.isWaiting ? this.leave() : Promise.resolve(false);
  }

  private withdrawQuestion(): void {
    this.question?.withdrawn.abort();
    this.question = undefined;
    this.progress.resume();
  }
}

function viewFor({ nodes }: Definition): ProgressView {
  // Some containers and CI services give a terminal of no size, on which nothing can be drawn.
  if (!isInteractive || !process.stderr.rows) return new PlainView();
  return new LiveView(nodes.map(({ id }) => id));
}
