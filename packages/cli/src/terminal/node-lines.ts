import { printableLine } from "./printable";
import type { Activity, Milestone } from "./run-progress";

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
export function describeActivity({ progress, text, items }: Activity): string {
  const parts = [
    progress !== undefined && `${Math.floor(progress * 100)}%`,
    items && `${items.done} of ${items.total} done`,
    text,
  ];
  return printableLine(parts.filter(Boolean).join(" "));
}

export function describeMilestone({ kind, detail }: Milestone): string {
  if (kind === "log") return detail;
  return `${kind}${kind === "failed" ? ":" : ""} ${detail}`.trimEnd();
}

/** The slots and loops that a node is inside: "a" and "a[3]" for "a[3].b". */
export function containersOf(path: string): string[] {
  return [...path.matchAll(/[.[]/g)].map(({ index }) => path.slice(0, index));
}
