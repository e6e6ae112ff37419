import type { NodeTrace } from "@fredica/core/internal";
import stringWidth from "fast-string-width";
import { cut } from "./cut";
import { describeActivity, describeMilestone, formatDuration, type Milestone } from "./node-lines";
import { printableLine } from "./printable";
import { RedrawnRows } from "./redrawn-rows";
import type { ProgressView } from "./run-progress";
import { colors } from "./streams";

const SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const BAR_WIDTH = 20;
const MOST_ROWS = 16;
const WIDEST_ID_COLUMN = 24;

const MARKS: Record<Milestone["kind"], string> = {
  done: colors.green("✔"),
  skipped: colors.dim("-"),
  failed: colors.red("✖"),
  cancelled: colors.yellow("■"),
  retrying: colors.yellow("↻"),
  waiting: colors.yellow("…"),
  log: colors.dim("·"),
};

/** For a terminal: milestones scroll away as lines, and the running nodes are redrawn below them. */
export class LiveView implements ProgressView {
  private readonly rows = new RedrawnRows();
  private readonly waiting: string[] = [];
  private readonly idWidth: number;
  private frame = 0;

  constructor(nodeIds: readonly string[]) {
    const widest = nodeIds.reduce((width, id) => Math.max(width, stringWidth(id)), 0);
    this.idWidth = Math.min(widest, WIDEST_ID_COLUMN);
  }

  show({ id, kind, detail }: Milestone): void {
    const text = printableLine(kind === "done" ? detail : describeMilestone({ id, kind, detail }));
    this.waiting.push(`${MARKS[kind]} ${this.pad(id)}  ${kind === "failed" ? text : colors.dim(text)}`);
  }

  refresh(active: readonly NodeTrace[]): void {
    const room = Math.max(1, Math.min(MOST_ROWS, (process.stderr.rows || 24) - 3));
    const spinner = colors.cyan(SPINNER[this.frame++ % SPINNER.length]);
    const now = Date.now() / 1000;
    const rows = active.slice(0, room).map((node) => {
      const elapsed = colors.dim(formatDuration(now - (node.openSpan?.start ?? now)));
      return `${spinner} ${this.pad(node.path)}  ${elapsed} ${bar(node.progress?.fraction)}${describeActivity(node)}`;
    });
    if (active.length > room) rows.push(colors.dim(`  and ${active.length - room} more`));
    // The cut may drop the end of a colour.
    const fitted = rows.map((row) => colors.reset(cut(row, (process.stderr.columns || 80) - 1)));
    this.rows.draw(this.waiting.splice(0), fitted);
  }

  close(): void {
    this.rows.close(this.waiting.splice(0));
  }

  private pad(id: string): string {
    return printableLine(id) + " ".repeat(Math.max(0, this.idWidth - stringWidth(id)));
  }
}

function bar(progress: number | undefined): string {
  if (progress === undefined) return "";
  const filled = Math.round(progress * BAR_WIDTH);
  return `${colors.cyan("━".repeat(filled))}${colors.dim("─".repeat(BAR_WIDTH - filled))} `;
}
