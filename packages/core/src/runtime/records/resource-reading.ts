import { HELD_PREFIX, LINE_PREFIX } from "../../scheduler/topics";
import type { Settings } from "../ports/settings";
import type { AgendaRow, StoreConnection } from "../ports/store";
import { fingerprint } from "./receipts";

export const LOCKS = "resource_locks";

/** What the store said of a resource. */
export interface ResourceReading {
  readonly name: string;
  /** Read before the shares were, so a grant that they do not show has changed it. */
  readonly lockVersion: number;
  readonly shares: readonly AgendaRow[];
  readonly line: readonly AgendaRow[];
}

/** Resources share 64 locks, so that names made from data leave no document behind. */
export const lockOf = (name: string): string => fingerprint(name).slice(0, 1);

export function capacityOf({ capacities }: Settings, name: string): number {
  return capacities.get(name) ?? 1;
}

export async function readLockVersion(store: StoreConnection, name: string): Promise<number> {
  return (await store.readDocument(LOCKS, lockOf(name)))?.version ?? 0;
}

// These two read twice what a grant needs, as it passes over its own run's rows for what the run's state says.
export function readShares(store: StoreConnection, settings: Settings, name: string): Promise<AgendaRow[]> {
  return store.readAgenda(HELD_PREFIX + name, 2 * capacityOf(settings, name));
}

export function readLine(store: StoreConnection, name: string): Promise<AgendaRow[]> {
  return store.readAgenda(LINE_PREFIX + name, 2);
}
