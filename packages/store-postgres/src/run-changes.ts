import type { RunStatus, RunWrite } from "@fredica/core";
import type { Call } from "./calls";
import { inParts, toColumns } from "./columns";
import type { AgendaRow, EventRow, LockedRun, Queries } from "./queries";

/** Gathers what a transaction does to runs, at most one write for each, into a few statements. */
export class RunChanges {
  private readonly events: EventRow[] = [];
  private readonly statuses: [id: string, RunStatus][] = [];
  private readonly agendaOwners: string[] = [];
  private readonly agenda: AgendaRow[] = [];
  private readonly deleted: string[] = [];

  constructor(private readonly queries: Queries) {}

  write({ key, status: before }: LockedRun, { id, events, status, progress, agenda }: RunWrite): void {
    events.forEach(({ seq, type, at, node, detail, input, output }, position) => {
      const isLast = position === events.length - 1;
      this.events.push([key, seq, type, at, node, detail, isLast ? progress : null, input, output]);
    });
    if (status !== before) this.statuses.push([id, status]);
    if (!agenda) return;
    this.agendaOwners.push(id);
    for (const { topic, rank } of agenda) this.agenda.push([id, topic, rank]);
  }

  delete({ id }: LockedRun): void {
    this.deleted.push(id);
    this.agendaOwners.push(id);
  }

  calls(): Call[] {
    const { insertEvents, setStatuses, replaceAgendas, deleteRuns } = this.queries;
    const deleted = new Set(this.deleted);
    const agenda = this.agenda.filter(([id]) => !deleted.has(id));
    const calls: Call[] = inParts(this.events).map((rows) => insertEvents(...toColumns(rows, 9)));
    if (this.statuses.length > 0) calls.push(setStatuses(...toColumns(this.statuses, 2)));
    if (this.agendaOwners.length > 0) calls.push(replaceAgendas(...toColumns(agenda, 3), this.agendaOwners));
    if (this.deleted.length > 0) calls.push(deleteRuns(this.deleted));
    return calls;
  }
}
