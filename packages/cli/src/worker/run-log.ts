import { messageOf, type RunEvent, type WorkflowEngine } from "@fredica/core";
import { withFix } from "../terminal/fixes";
import { withoutPasswords } from "../terminal/passwords";
import { printableLine } from "../terminal/printable";
import { colors, tell } from "../terminal/streams";
import { formatTime } from "../terminal/times";

const REPEAT_AFTER_MS = 60_000;

/** A line on stderr when a run starts, waits or ends in this process, when a task is retried, and for each fault. */
export function logRuns(engine: WorkflowEngine, asJson: boolean): void {
  const write = (record: { at: number }, text: string): void =>
    tell(
      asJson ? printableLine(JSON.stringify(record)) : `${colors.dim(formatTime(record.at))} ${printableLine(text)}`,
    );
  engine.on("event", (event) => {
    const text = describe(event);
    if (text) write(event, `${event.run_id} ${text}`);
  });

  let last = { message: "", at: 0 };
  engine.on("error", (error) => {
    const fault = { type: "error", at: Date.now() / 1000, message: withoutPasswords(messageOf(error)) };
    // An outage gives the same fault several times a second.
    if (fault.message === last.message && fault.at - last.at < REPEAT_AFTER_MS / 1000) return;
    last = fault;
    write(fault, `error: ${fault.message}`);
  });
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
