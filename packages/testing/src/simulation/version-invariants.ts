import type { Definition, JsonObject, TaskNode } from "@fredica/core";
import { differences, type Invariants } from "../audit/evidence";
import { nodeAt } from "../workflows/workflow";
import type { Aftermath } from "./aftermath";
import { editionOf } from "./author";

const namesOf = (pinned: readonly Definition[] = []): string[] => pinned.map(({ id, version }) => `${id}@${version}`);

/** Whether a deleted definition explains this refusal of a start that was under way between two times. */
export function isDeletionDue(
  { editions }: Aftermath,
  code: string | undefined,
  fromMs: number,
  toMs: number,
): boolean {
  if (code !== "definition_not_found" && code !== "invalid_definition") return false;
  return editions.some(
    ({ kind, askedMs }, position) =>
      kind === "deleted" && askedMs <= toMs && (editions[position + 1]?.answeredMs ?? Infinity) >= fromMs,
  );
}

export const VERSION_INVARIANTS: Invariants<Aftermath> = {
  *"a run and its resumes keep the versions that it started with"({ runs, editions }) {
    for (const { run, pinned, workflow, source } of runs.values()) {
      yield* differences("workflow_def_ver", run.workflow_def_ver, pinned[0]?.version);
      for (const stored of pinned) {
        yield* differences(`${namesOf([stored])}`, stored.metadata, editionOf(stored, editions)?.content.metadata);
      }
      if (source?.isResumed) {
        yield* differences("a resume's versions", namesOf(pinned), namesOf(runs.get(source.evidence.run.id)?.pinned));
      }
      for (const { node_def_id, payload, task_id, inherited } of run.nodes) {
        if (task_id === null || inherited || payload === null || Array.isArray(payload)) continue;
        const { edition } = (nodeAt(workflow, node_def_id) as TaskNode).payload_tpl as JsonObject;
        yield* differences(`the edition of ${node_def_id}`, (payload as JsonObject).edition, edition);
      }
    }
  },

  *"a start takes the newest versions that are neither drafts nor deleted"({ runs, editions, exchanges, slots }) {
    for (const { run, pinned, source } of runs.values()) {
      if (source?.isResumed) continue;
      const slot = slots.find(({ run_id, backfill }) => run_id === run.id && !backfill);
      const askedMs =
        exchanges.find(({ label }) => label === run.material_id)?.sentMs ?? 1000 * (slot?.scheduled_at ?? 0);
      for (const stored of pinned) {
        const own = editionOf(stored, editions);
        const later = own ? editions.slice(editions.indexOf(own) + 1) : [];
        const newer = later.find((it) => it.content.id === stored.id && it.kind !== "draft" && it.answeredMs < askedMs);
        if (own?.kind !== "saved") yield `${namesOf([stored])} ran, which is a draft or was never saved`;
        else if (newer) yield `${namesOf([stored])} ran, though version ${newer.version} was ${newer.kind} before`;
      }
    }
  },
};
