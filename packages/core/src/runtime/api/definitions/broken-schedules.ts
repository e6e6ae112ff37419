import type { Definition } from "../../../model/definition";
import type { JsonObject } from "../../../model/json";
import { quote } from "../../../model/suggest";
import type { Problem } from "../../../model/validation/problems";
import { sentenceOf } from "../../../scheduler/payload";
import { documentsIn, tenantKey } from "../../records/collections";
import { contentOf, nodeFieldValues, ownerOf } from "../../records/definitions/library";
import type { ScheduleFields } from "../../services/schedules/schedule";
import { SCHEDULES, type ScheduleRecord } from "../../services/schedules/schedule-record";
import type { Parts } from "../start";

type CheckParts = Pick<Parts, "store" | "planner" | "checker">;
/** Workflows by id, as they are or would be after a save. Undefined stands for one that is deleted. */
type Changes = ReadonlyMap<string, Definition | undefined>;
/** Why a schedule of one workflow could not start, if it could not. */
type Judge = (schedule: ScheduleFields) => Pick<Problem, "message" | "path"> | undefined;

/** A warning for each of the tenant's schedules that runs a changed workflow, itself or in a slot, and cannot start it. */
export async function brokenSchedules(
  parts: CheckParts,
  tenantId: string | null,
  changes: Changes,
): Promise<Problem[]> {
  const judges = new Map<string, Judge>();
  const warnings: Problem[] = [];
  for await (const { body } of documentsIn(parts.store, SCHEDULES, { prefix: tenantKey(tenantId) })) {
    const { schedule, deleted }: ScheduleRecord = JSON.parse(body);
    if (deleted) continue;
    const id = schedule.workflow_def_id;
    const judge = judges.get(id) ?? (await judgeOf(parts, tenantId, id, changes));
    judges.set(id, judge);
    const fault = judge(schedule);
    if (!fault) continue;
    const message = `The schedule ${quote(schedule.id)} cannot start ${quote(id)} after this change. ${fault.message}`;
    warnings.push({ code: "schedule_unstartable", message, path: changes.has(id) ? fault.path : [] });
  }
  return warnings;
}

async function judgeOf(
  { planner, checker }: CheckParts,
  tenantId: string | null,
  id: string,
  changes: Changes,
): Promise<Judge> {
  const owner = ownerOf(tenantId);
  if (!changes.has(id) && !(await planner.idsUsedBy(owner, id)).some((used) => changes.has(used)))
    return () => undefined;

  const slots = [...changes.values()].flatMap((changed) => nodeFieldValues(changed ?? {}, "sub_def_id"));
  const stored = await planner.bundleFor(owner, { nodes: [id, ...slots].map((sub_def_id) => ({ sub_def_id })) });
  const find = (wanted: string): Definition | undefined =>
    changes.has(wanted) ? changes.get(wanted) : stored.find(owner, wanted)?.definition;
  const main = find(id);
  if (!main) return () => ({ message: "Delete the schedule, or give it another workflow.", path: [] });

  const family = new Set([main]);
  let checkInputs: ((inputs: JsonObject) => readonly { message: string }[]) | undefined;
  for (const member of family) {
    const { errors, groundwork } = await checker.check(member.id, contentOf(member), find);
    // The worker that has a task type may be down just now.
    const error = errors.find(({ code }) => code !== "unknown_task_type");
    if (error) return () => ({ message: `In ${quote(member.id)}: ${error.message}`, path: [] });
    if (member === main) checkInputs = groundwork.schemas.checkInputs;
    for (const child of nodeFieldValues(member, "sub_def_id")) family.add(find(child) ?? main);
  }
  return ({ inputs, target_node_id }) => {
    if (target_node_id !== null && !main.nodes.some((node) => node.id === target_node_id)) {
      return { message: `Its target_node_id ${quote(target_node_id)} is gone. Update the schedule.`, path: ["nodes"] };
    }
    const misfits = checkInputs?.(inputs) ?? [];
    if (misfits.length === 0) return undefined;
    return { message: `Its inputs do not fit: ${sentenceOf(misfits)} Update the schedule.`, path: ["input_schema"] };
  };
}
