import type { NodeTrace } from "@fredica/core/internal";
import { printableLine } from "./printable";

/** Something worth a line of its own. */
export interface Milestone {
  id: string;
  kind: "done" | "skipped" | "failed" | "cancelled" | "retrying" | "waiting" | "log";
  detail: string;
}

/** Where a dry run got a result that no executor gave. */
export const SIMULATIONS = { mock: "mocked", dry_run: "simulated", sample: "a sample result" } as const;

export function formatDuration(seconds: number): string {
  if (seconds < 59.95) return `${Math.max(0, seconds).toFixed(1)}s`;
  const whole = Math.round(seconds);
  const pair = (large: number, small: number, [a, b]: string) => `${large}${a} ${`${small}`.padStart(2, "0")}${b}`;
  if (whole < 3600) return pair(Math.floor(whole / 60), whole % 60, "ms");
  return pair(Math.floor(whole / 3600), Math.floor((whole % 3600) / 60), "hm");
}

/** Undefined for what has not begun and ended. */
export function formatSpan(start: number | null, end: number | null): string | undefined {
  return start === null || end === null ? undefined : formatDuration(end - start);
}

/** What a running node has said of itself, such as "40% Encoding". */
export function describeActivity({ status, progress, itemCount, itemTally }: NodeTrace): string {
  const parts = [
    status === "waiting" && "waiting",
    progress && `${Math.floor(progress.fraction * 100)}%`,
    itemCount !== undefined && `${itemTally.completed ?? 0} of ${itemCount} done`,
    progress?.text,
  ];
  return printableLine(parts.filter(Boolean).join(" "));
}

export function describeMilestone({ kind, detail }: Milestone): string {
  if (kind === "log") return detail;
  return `${kind}${kind === "failed" ? ":" : ""} ${detail}`.trimEnd();
}
