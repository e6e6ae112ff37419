import type { Queue, QueueConnection } from "@fredica/core";
import { INJECTED_FAULT } from "./passing-errors";
import type { VirtualProcess } from "./virtual-process";
import type { World } from "./world";

/** With a sound queue, long enough that work which waits for a poll is seen to idle. */
const POLL_MS = { sound: 5000, faulty: 1000 };
const MISHAPS = ["none", "none", "loses", "delays", "doubles", "refuses"] as const;

type Taker = (taskType: string) => void;

/** The queue server of a history. A faulty one loses, delays, doubles and refuses jobs. */
export class SimulatedQueue {
  private readonly inboxes = new Map<string, { jobs: string[]; takers: Taker[] }>();

  constructor(private readonly world: World) {}

  linkFor(process: VirtualProcess): Queue {
    return { pollMs: POLL_MS[this.world.scenario.queue ?? "sound"], open: async () => this.connect(process) };
  }

  private connect(process: VirtualProcess): QueueConnection {
    const { world } = this;
    const { dice, scenario, timeline } = world;
    let endTake = (): void => {};
    return {
      post: async (inbox, taskType) => {
        await process.sleep(dice.upTo(scenario.latencyMs));
        const mishap = scenario.queue === "faulty" ? dice.among(MISHAPS) : "none";
        if (mishap !== "none") world.tell(`the queue ${mishap} a job of ${process.name}`);
        if (mishap === "refuses") throw new Error(INJECTED_FAULT);
        if (mishap === "none" || mishap === "doubles") this.deliver(inbox, taskType);
        if (mishap === "delays" || mishap === "doubles") {
          timeline.after(dice.upTo(dice.among([10, 1500])), () => this.deliver(inbox, taskType));
        }
      },
      take: (name) =>
        new Promise((resolve, reject) => {
          const inbox = this.inbox(name);
          const taker: Taker = (job) => {
            const isDropped = scenario.queue === "faulty" && dice.oneIn(6);
            process.after(dice.upTo(scenario.latencyMs), () =>
              isDropped ? reject(new Error(INJECTED_FAULT)) : resolve(job),
            );
          };
          endTake = () => {
            inbox.takers = inbox.takers.filter((other) => other !== taker);
            reject(new Error("The queue is closed."));
          };
          inbox.takers.push(taker);
          this.deliver(name);
        }),
      close: async () => endTake(),
    };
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
    while (jobs.length > 0 && takers.length > 0) takers.shift()?.(jobs.shift() as string);
  }
}
