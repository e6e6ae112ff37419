import type { Queue, QueueConnection } from "@fredica/core";
import { INJECTED_FAULT } from "./store-link";
import type { VirtualProcess } from "./virtual-process";
import type { World } from "./world";

/** With a sound queue, long enough that work which waits for a poll is seen to idle. */
const POLL_MS = { sound: 5000, faulty: 1000 };
const MISHAPS = ["none", "none", "loses", "delays", "doubles", "refuses"] as const;

interface Taker {
  readonly process: VirtualProcess;
  give(taskType: string): void;
}

/** The queue server of a history. A faulty one loses, delays, doubles and refuses jobs. */
export class SimulatedQueue {
  private readonly inboxes = new Map<string, { jobs: string[]; takers: Taker[] }>();

  constructor(private readonly world: World) {}

  linkFor(process: VirtualProcess): Queue {
    const { dice, scenario, timeline } = this.world;
    let endTake: ((error: Error) => void) | undefined;
    const connection: QueueConnection = {
      post: async (inbox, taskType) => {
        await process.sleep(dice.upTo(scenario.latencyMs));
        const mishap = scenario.queue === "faulty" ? dice.among(MISHAPS) : "none";
        if (mishap !== "none") this.world.tell(`the queue ${mishap} a job of ${process.name}`);
        if (mishap === "refuses") throw new Error(INJECTED_FAULT);
        if (mishap === "none" || mishap === "doubles") this.deliver(inbox, taskType);
        if (mishap === "delays" || mishap === "doubles") {
          timeline.after(dice.upTo(dice.among([10, 1500])), () => this.deliver(inbox, taskType));
        }
      },
      take: (inbox) =>
        new Promise((resolve, reject) => {
          endTake = reject;
          const give = (job: string): void => void process.after(dice.upTo(scenario.latencyMs), () => resolve(job));
          this.inbox(inbox).takers.push({ process, give });
          this.deliver(inbox);
        }),
      close: async () => {
        endTake?.(new Error("The queue is closed."));
        for (const inbox of this.inboxes.values()) inbox.takers = inbox.takers.filter((it) => it.process !== process);
      },
    };
    return { pollMs: POLL_MS[scenario.queue ?? "sound"], open: async () => connection };
  }

  private inbox(name: string): { jobs: string[]; takers: Taker[] } {
    const inbox = this.inboxes.get(name) ?? { jobs: [], takers: [] };
    this.inboxes.set(name, inbox);
    return inbox;
  }

  /** A job that goes to a process which has died is lost with it. */
  private deliver(name: string, taskType?: string): void {
    const { jobs, takers } = this.inbox(name);
    if (taskType !== undefined && !jobs.includes(taskType)) jobs.push(taskType);
    while (jobs.length > 0 && takers.length > 0) takers.shift()?.give(jobs.shift() as string);
  }
}
