import {
  type AgendaEntry,
  type DocumentWrite,
  hasEnded,
  type RunEvent,
  type RunStatus,
  type RunSummary,
  type RunWrite,
  type ScheduleSlot,
} from "@fredica/core";
import type { Call } from "../audit/evidence";
import { Activity } from "../audit/waits";
import type { VirtualProcess } from "./virtual-process";

export interface LedgerRun {
  readonly id: string;
  /** Ids differ from one replay to the next, and names do not. */
  readonly name: string;
  readonly header: Pick<RunSummary, "priority" | "dry_run">;
  readonly tenantId: string | null;
  readonly events: RunEvent[];
  readonly activity: Activity;
  readonly writes: RunWrite[];
  status: RunStatus;
  agenda: readonly AgendaEntry[];
  isDeleted: boolean;
}

/** What the store has accepted so far, as an onlooker between it and the engines sees it. */
export class Ledger {
  /** Oldest first, with those that have been deleted. */
  readonly runs = new Map<string, LedgerRun>();
  readonly topics = new Set<string>();
  private readonly slots: { tenantId: string | null; slot: ScheduleSlot }[] = [];
  readonly leaseOwners = new Map<number, VirtualProcess>();
  /** The leases that have been neither released nor revoked. */
  liveLeases = new Set<number>();

  get hasActiveRun(): boolean {
    for (const { status } of this.runs.values()) if (!hasEnded(status)) return true;
    return false;
  }

  runsOf(tenantId: string | null): LedgerRun[] {
    return [...this.runs.values()].filter((run) => run.tenantId === tenantId);
  }

  /** The history of a tenant's schedule, with what has been pruned from it. */
  slotsOf(tenantId: string | null): ScheduleSlot[] {
    return this.slots.filter((entry) => entry.tenantId === tenantId).map(({ slot }) => slot);
  }

  isFirst(runId: string): boolean {
    return this.runs.keys().next().value === runId;
  }

  eventsOf(runId: string, nodeId: string): RunEvent[] {
    return this.runs.get(runId)?.events.filter((event) => "node_id" in event && event.node_id === nodeId) ?? [];
  }

  startOf({ runId, nodeId, attempt }: Call): Extract<RunEvent, { type: "node.started" }> | undefined {
    const starts = this.eventsOf(runId, nodeId).filter((event) => event.type === "node.started");
    return starts.find((event) => event.attempt === attempt);
  }

  note(write: RunWrite): { run: LedgerRun; added: RunEvent[] } {
    const { id, events, status, agenda } = write;
    const run = this.runs.get(id) ?? this.open(write);
    run.writes.push(write);
    run.status = status;
    run.agenda = agenda ?? run.agenda;
    for (const { topic } of run.agenda) this.topics.add(topic);
    const added = events.map(({ type, seq, at, node, detail }): RunEvent => {
      return { type, run_id: id, seq, at, ...(node !== null && { node_id: node }), ...JSON.parse(detail ?? "{}") };
    });
    run.events.push(...added);
    for (const event of added) run.activity.note(event);
    return { run, added };
  }

  /** Gives the slot that the document records, if it is one. */
  noteDocument({ collection, id, body }: DocumentWrite): ScheduleSlot | undefined {
    if (collection !== "schedule_history" || body === null) return undefined;
    const slot: ScheduleSlot = JSON.parse(body);
    this.slots.push({ tenantId: id.split("\n")[0] || null, slot });
    return slot;
  }

  private open({ id, origin, status }: RunWrite): LedgerRun {
    const name = `run${this.runs.size + 1}`;
    const header = JSON.parse(origin?.header ?? "{}");
    const run = {
      id,
      name,
      header,
      tenantId: origin?.tenant_id ?? null,
      status,
      events: [],
      activity: new Activity(),
      writes: [],
      agenda: [],
      isDeleted: false,
    };
    this.runs.set(id, run);
    return run;
  }
}
