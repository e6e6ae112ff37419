import type { StoredEvent } from "@fredica/core";
import { MANY_ROWS, type Statements } from "./statements";

const COLUMNS = 9;

/** Gathers a transaction's events, since a call into SQLite costs about as much as the row that it inserts. */
export class EventRows {
  private readonly values: unknown[] = [];

  constructor(private readonly statements: Statements) {}

  add(runKey: number, { seq, type, at, node, detail, input, output }: StoredEvent, progress: string | null): void {
    const count = this.values.push(runKey, seq, type, at, node, detail, progress, input, output);
    if (count === MANY_ROWS * COLUMNS) this.statements.insertManyEvents.run(...this.values.splice(0));
  }

  /** Must come before the commit, and before anything reads or deletes events. */
  flush(): void {
    const { values, statements } = this;
    while (values.length > COLUMNS) statements.insertTwoEvents.run(...values.splice(0, 2 * COLUMNS));
    if (values.length > 0) statements.insertEvent.run(...values.splice(0));
  }

  discard(): void {
    this.values.length = 0;
  }
}
