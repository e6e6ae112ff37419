import type { RunEvent, WorkflowEngine } from "@fredica/core";
import { messageOf } from "@fredica/core/internal";
import { withFix } from "../terminal/fixes";
import { withoutPasswords } from "../terminal/passwords";
import { printableLine } from "../terminal/printable";
import { colors, tell } from "../terminal/streams";
import { formatTime } from "../terminal/times";

const REPEAT_AFTER_MS = 60_000;

/** A line on stderr when a run starts, waits or ends in this process, when a task is retried, and for each fault. */
export class RunLog {
  private lastFault = { message: "", atMs: 0 };

  constructor(
    engine: WorkflowEngine,
    private readonly asJson: boolean,
  ) {
    engine.on("event", (event) => {
      const text = describe(event);
      if (text) this.write(event, `${event.run_id} ${text}`);
    });
    engine.on("error", (error) => this.fault(error));
  }

  note(run_id: string, message: string): void {
    const record = { type: "note", at: Date.now() / 1000, run_id, message };
    this.write(record, `${run_id} ${message}`);
  }

  fault(error: unknown): void {
    const [message, atMs] = [withoutPasswords(messageOf(error)), Date.now()];
    // An outage gives the same fault several times a second.
    if (message === this.lastFault.message && atMs - this.lastFault.atMs < REPEAT_AFTER_MS) return;
    this.lastFault = { message, atMs };
    const record = { type: "error", at: atMs / 1000, message };
    this.write(record, `error: ${message}`);
  }

  private write(record: { at: number }, text: string): void {
    if (this.asJson) tell(printableLine(JSON.stringify(record)));
    else tell(`${colors.dim(formatTime(record.at))} ${printableLine(text)}`);
  }
}

function describe(event: RunEvent): string | undefined {
  switch (event.type) {
    case "run.started":
    case "run.waiting":
    case "run.completed":
    case "run.cancelled":
      return event.type.slice("run.".length);
    case "run.failed":
      return `failed at ${event.error.origin ?? event.error.node_id ?? "its output"}: ${withFix(event.error).message}`;
    case "node.retrying":
      return `retries ${event.node_id}: ${event.error.message}`;
  }
}
