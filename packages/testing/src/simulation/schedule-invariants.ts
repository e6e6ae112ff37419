import type { Run, Schedule } from "@fredica/core";
import { differences, type Invariants } from "../audit/evidence";
import type { Aftermath } from "./aftermath";
import { isDeletionDue } from "./version-invariants";

/** In seconds: more than the store calls between a slot's time and its run. */
const REACTION = 0.9;

/** Each slot's time in Unix seconds, with the version that it came under. The last version is a pause. */
function slotsOf(versions: readonly Schedule[]): Map<number, Schedule> {
  const slots = new Map<number, Schedule>();
  for (const [position, version] of versions.entries()) {
    const every = Number(/\d+/.exec(version.cron));
    const until = versions[position + 1]?.updated_at ?? 0;
    for (let at = (Math.floor(version.updated_at / every) + 1) * every; at <= until; at += every)
      slots.set(at, version);
  }
  return slots;
}

/** The schedule's runs and their resumes, oldest first. */
function scheduledRuns({ runs }: Aftermath): Run[] {
  return [...runs.values()].map(({ run }) => run).filter(({ schedule_id }) => schedule_id !== null);
}

export const SCHEDULE_INVARIANTS: Invariants<Aftermath> = {
  *"every slot is accounted for, once"({ scheduleVersions, backfilled, slots }) {
    // A backfill may record some of the slots that come after the last pause.
    const endedAt = scheduleVersions.at(-1)?.updated_at ?? 0;
    const recorded = slots
      .filter((slot) => !slot.backfill && !(slot.scheduled_at > endedAt && slot.reason === "paused"))
      .map(({ scheduled_at }) => scheduled_at)
      .sort((a, b) => a - b);
    yield* differences("the history", recorded, [...slotsOf(scheduleVersions).keys()]);
    const dates = slots.filter(({ backfill }) => backfill).map(({ business_date }) => business_date);
    yield* differences("the backfills", dates.sort(), backfilled);
  },

  *"a slot has one run, and each scheduled run has its slot"(aftermath) {
    const started = scheduledRuns(aftermath).filter(({ from_run_id }) => from_run_id === null);
    const slots = aftermath.slots.filter(({ status }) => status === "started");
    if (slots.length !== started.length) yield `${slots.length} slots started ${started.length} runs`;
    for (const run of started) {
      const slot = slots.find(({ run_id }) => run_id === run.id);
      if (slot?.business_date !== run.business_date) yield `the run at ${run.created_at} has no slot of its date`;
      else if (!slot.backfill && run.created_at < slot.scheduled_at) yield `the run at ${run.created_at} is early`;
    }
  },

  *"a schedule's runs do not overlap"(aftermath) {
    if (aftermath.scheduleVersions[0]?.overlap !== "skip") return;
    const runs = scheduledRuns(aftermath);
    const started = runs.filter(({ from_run_id }) => from_run_id === null);
    for (const [position, { created_at }] of started.entries()) {
      let previous = started[position - 1];
      while (previous) {
        if ((previous.completed_at ?? Infinity) > created_at) yield `the run at ${created_at} overlaps the one before`;
        // A resume can be seen only if it is stored before the schedule looks.
        const { id } = previous;
        previous = runs.find(
          (it) => aftermath.wasCalm && it.from_run_id === id && it.created_at < created_at - REACTION,
        );
      }
    }
  },

  *"a slot is late or passed over only for a reason"(aftermath) {
    const { scheduleVersions, backfilled, slots, wasCalm } = aftermath;
    // A slot waits for a backfill's run.
    const mayBeLate = !wasCalm || backfilled.length > 0;
    const versions = slotsOf(scheduleVersions);
    // A start from a scheduled run carries it on, and so holds up the next slot too.
    const lines = new Map(scheduledRuns(aftermath).map((run) => [run.id, run]));
    for (const { run } of aftermath.runs.values()) if (lines.has(run.from_run_id ?? "")) lines.set(run.id, run);
    for (const { scheduled_at, recorded_at, reason, error, backfill } of slots) {
      const version = versions.get(scheduled_at);
      if (!version || backfill) continue;
      const wasBusy = [...lines.values()].some(
        (run) => run.created_at <= recorded_at + REACTION && (run.completed_at ?? Infinity) > scheduled_at - REACTION,
      );
      const isOnTime = mayBeLate || recorded_at - scheduled_at < REACTION;
      const isDue = {
        started: !version.paused && isOnTime,
        // A pause also passes over what was due and had not started.
        paused:
          version.paused || (isOnTime && scheduleVersions.some((it) => it.paused && it.updated_at === recorded_at)),
        overlap: !version.paused && version.overlap === "skip" && wasBusy,
        missed: !version.paused && mayBeLate,
        // The only worker with one of the task types was down, or a definition was deleted.
        refused:
          (!wasCalm && error?.code === "invalid_definition") ||
          isDeletionDue(aftermath, error?.code, scheduled_at * 1000, Math.round(recorded_at * 1000) + REACTION * 1000),
      }[reason ?? "started"];
      if (!isDue) yield `the slot at ${scheduled_at} was ${reason ?? "started"} at ${recorded_at}`;
    }
  },
};
