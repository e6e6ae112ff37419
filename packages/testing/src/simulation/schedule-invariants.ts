import type { Run, Schedule } from "@fredica/core";
import { differences, type Invariants } from "../audit/evidence";
import type { Aftermath } from "./aftermath";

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
  *"every slot is accounted for, once"({ scheduleVersions, slots }) {
    const recorded = slots.map(({ scheduled_at }) => scheduled_at).sort((a, b) => a - b);
    yield* differences("the history", recorded, [...slotsOf(scheduleVersions).keys()]);
  },

  *"a slot has one run, and each scheduled run has its slot"(aftermath) {
    const started = scheduledRuns(aftermath).filter(({ from_run_id }) => from_run_id === null);
    const slots = aftermath.slots.filter(({ status }) => status === "started");
    slots.sort((a, b) => a.scheduled_at - b.scheduled_at);
    if (slots.length !== started.length) yield `${slots.length} slots started ${started.length} runs`;
    for (const [position, { run_id, scheduled_at }] of slots.entries()) {
      const run = started[position];
      if (run?.id !== run_id) yield `the slot at ${scheduled_at} has another's run`;
      else if (run.created_at < scheduled_at) yield `the slot at ${scheduled_at} started early`;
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
    const { scheduleVersions, slots, wasCalm } = aftermath;
    const versions = slotsOf(scheduleVersions);
    for (const { scheduled_at, recorded_at, reason, error } of slots) {
      const version = versions.get(scheduled_at);
      if (!version) continue;
      const wasBusy = scheduledRuns(aftermath).some(
        (run) => run.created_at <= recorded_at + REACTION && (run.completed_at ?? Infinity) > scheduled_at - REACTION,
      );
      const isOnTime = !wasCalm || recorded_at - scheduled_at < REACTION;
      const isDue = {
        started: !version.paused && isOnTime,
        // A pause also passes over what was due and had not started.
        paused:
          version.paused || (isOnTime && scheduleVersions.some((it) => it.paused && it.updated_at === recorded_at)),
        overlap: !version.paused && version.overlap === "skip" && wasBusy,
        missed: !version.paused && !wasCalm,
        // The only worker with one of the task types was down.
        refused: !wasCalm && error?.code === "invalid_definition",
      }[reason ?? "started"];
      if (!isDue) yield `the slot at ${scheduled_at} was ${reason ?? "started"} at ${recorded_at}`;
    }
  },
};
