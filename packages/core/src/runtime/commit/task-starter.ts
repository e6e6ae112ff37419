import type { ResidentRun } from "./resident-run";

/** A place in line: by priority, and then oldest run first, as run ids sort by age. Stores order agendas the same way. */
export interface Standing {
  readonly rank: number;
  readonly id: string;
}

export function compareStandings(a: Standing, b: Standing): number {
  return a.rank - b.rank || (a.id === b.id ? 0 : a.id < b.id ? -1 : 1);
}

export function earlierOf<Item extends Standing>(a: Item | undefined, b: Item | undefined): Item | undefined {
  return !a || (b && compareStandings(b, a) < 0) ? b : a;
}

/** All that the committer asks of whoever runs tasks. The rest it only announces. */
export interface TaskStarter {
  readonly canStartTask: boolean;
  /** The runs whose tasks could start now. They join the next transaction. */
  nextInLine(most: number): ResidentRun[];
  /** Called inside a transaction, with the versions that its contested locks have there. */
  startTasks(lockVersions: ReadonlyMap<string, number> | undefined): void;
  /** Called whenever a run was loaded, or has taken its orders. */
  offer(run: ResidentRun): void;
  hasAttempts(run: ResidentRun): boolean;
  /** Of its best ready task. */
  standingOf(run: ResidentRun): Standing | undefined;
}
