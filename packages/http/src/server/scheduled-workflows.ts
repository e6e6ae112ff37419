import type { DefinitionSummary, EngineApi, Page } from "@fredica/core";
import { identifierSchema } from "@fredica/core/internal";
import { forbidden, type Gatekeeper, type Subject } from "./authorize";

/** The calls that save or delete a workflow, with the field that names it. A file may hold any workflow. */
const CHANGED_ID: ReadonlyMap<string, string | null> = new Map([
  ["definitions.create", "id"],
  ["definitions.update", "id"],
  ["definitions.restore", "id"],
  ["definitions.upgradeFork", "id"],
  ["definitions.delete", "id"],
  ["definitions.fork", "fork_id"],
  ["definitions.import", null],
]);

/** A schedule runs its workflow's newest version unasked, so whoever may change that could make any task execute. */
export async function guardScheduledWorkflows(api: EngineApi, gatekeeper: Gatekeeper, subject: Subject): Promise<void> {
  const { call, fields } = subject;
  const field = CHANGED_ID.get(call);
  if (field === undefined) return;
  const id = field && identifierSchema.safeParse(fields[field]).data;
  if (field && (!id || fields.draft === true)) return;
  if (!(await hasSchedule(api)) || (await gatekeeper.allows(api, "execute", subject))) return;
  if (!id) throw forbidden("execute", call, "There are schedules, and the file could change what they run.");
  if (await isScheduled(api, id))
    throw forbidden("execute", call, "A schedule runs this workflow. A draft can be saved without that right.");
}

async function hasSchedule({ schedules }: EngineApi, workflow_def_id?: string): Promise<boolean> {
  return (await schedules.list({ workflow_def_id, limit: 1 })).items.length > 0;
}

/** Itself, or in a slot. */
async function isScheduled(api: EngineApi, id: string): Promise<boolean> {
  const holders = new Set([id]);
  for (const uses of holders) {
    if (await hasSchedule(api, uses)) return true;
    let cursor: string | null = null;
    do {
      const page: Page<DefinitionSummary> = await api.definitions.list({ uses, cursor });
      for (const holder of page.items) holders.add(holder.id);
      cursor = page.next_cursor;
    } while (cursor);
  }
  return false;
}
