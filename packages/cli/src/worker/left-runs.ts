import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { EXIT } from "../exit-codes";
import { settleIfAbandoned } from "../host/abandoned-runs";
import type { Host } from "../host/open-engine";
import { stateOf } from "../host/run-owners";
import { isReachable } from "../host/workplace";
import { inPackage } from "../package-files";
import type { RunLog } from "./run-log";

const LOOK_EVERY_MS = 1000;
const MOST_AT_ONCE = 4;
const RETRY_MS = 60_000;

/**
 * Carries on the runs that commands on this machine have left waiting, once they have an answer or a timer is due.
 * Each gets a process of its own, in its own folder, with its own config file and permissions.
 */
export class LeftRuns {
  private readonly children = new Map<string, ChildProcess>();
  private readonly retryAt = new Map<string, number>();
  private readonly stopping = new AbortController();
  private readonly looking: Promise<void>;

  constructor(
    private readonly host: Host,
    private readonly log: RunLog,
  ) {
    this.looking = this.keepLooking();
  }

  /** A run that outlasts the grace is cancelled, as by Ctrl-C, and can be resumed. */
  async stop(graceMs: number): Promise<void> {
    this.stopping.abort();
    await this.looking;
    const timer = setTimeout(() => {
      for (const child of this.children.values()) child.kill("SIGTERM");
    }, graceMs);
    await Promise.allSettled([...this.children.values()].map((child) => once(child, "close")));
    clearTimeout(timer);
  }

  private async keepLooking(): Promise<void> {
    const { signal } = this.stopping;
    while (!signal.aborted) {
      await this.look().catch((error: unknown) => this.log.fault(error));
      await sleep(LOOK_EVERY_MS, undefined, { signal }).catch(() => {});
    }
  }

  private async look(): Promise<void> {
    const now = Date.now();
    for (const [id, time] of this.retryAt) if (time <= now) this.retryAt.delete(id);
    // The first alone, so that many runs with far timeouts cost an idle worker nothing.
    const [first] = await this.host.owners.withWork(1);
    if (!first || first.rank > now) return;
    for (const { id, rank } of await this.host.owners.withWork()) {
      if (rank > now || this.children.size >= MOST_AT_ONCE || this.stopping.signal.aborted) return;
      if (this.children.has(id) || this.retryAt.has(id)) continue;
      await settleIfAbandoned(this.host, id);
      const owner = await this.host.owners.find(id);
      if (!owner || stateOf(owner) !== "left") continue;
      // One that was resumed and has not begun is not left to wait for a folder that is gone, or another machine's.
      if (isReachable(owner)) this.carryOn(id, owner.folder);
      else if ((await this.host.engine.runs.summary(id)).status === "pending") this.carryOn(id, process.cwd());
    }
  }

  private carryOn(id: string, folder: string): void {
    const { database } = this.host;
    const child = spawn(process.execPath, [inPackage("bin/fredica.js"), "runs", "resume", id, "--until-waiting"], {
      // The child moves to the run's folder itself, once it has read its settings as this process did.
      env: { ...process.env, FREDICA_DATABASE_URL: database.address },
      stdio: ["ignore", "ignore", "pipe"],
      // Out of reach of the terminal's Ctrl-C, which would cancel the run with no grace.
      detached: true,
      windowsHide: true,
    });
    this.children.set(id, child);
    this.log.note(id, `goes on in ${folder}`);
    createInterface(child.stderr).on("line", (line) => this.log.note(id, line));
    child.on("error", (error) => this.log.fault(error));
    child.on("close", (code) => {
      this.children.delete(id);
      if (code !== EXIT.ok && code !== EXIT.waiting) this.retryAt.set(id, Date.now() + RETRY_MS);
    });
  }
}
