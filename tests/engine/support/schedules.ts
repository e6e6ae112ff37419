import { expect } from "vitest";
import { echo, flow } from "./flows";
import { handClock } from "./hand-clock";

export const report = flow([echo("a", { day: "%run.business_date%", shop: '%inputs.shop ?? "none"%' })], "", {
  id: "report",
  output: "%context.a%",
});
export const daily = { id: "daily", workflow_def_id: "report", cron: "0 9 * * *" };
export const at = (time) => `2030-05-${time}Z`;
export const iso = (seconds) => new Date(seconds * 1000).toISOString();
export const eventually = (read) => expect.poll(read, { timeout: 30_000, interval: 10 });

/** A schedule's history from the oldest entry, each as "day and time, outcome". */
export async function story({ schedules }, id = "daily") {
  const { items } = await schedules.history(id, { limit: 1000 });
  return items
    .reverse()
    .map(({ scheduled_at, reason, status }) => `${iso(scheduled_at).slice(8, 16)} ${reason ?? status}`);
}

/** The same, as "business date, outcome". */
export async function days({ schedules }) {
  const { items } = await schedules.history("daily", { limit: 1000 });
  return items.reverse().map(({ business_date, reason, status }) => `${business_date} ${reason ?? status}`);
}

/** An engine at 08:00 on 1 May, with a workflow and a schedule for it. */
export async function scheduled(boot, fields = {}, definition = report, options = {}) {
  const clock = handClock(at("01T08:00"));
  const first = await boot({ ...clock.options, ...options });
  await first.definitions.create(definition);
  const schedule = await first.engine.schedules.create({ ...daily, ...fields });
  const another = (more) => boot({ ...clock.options, store: first.store, ...more });
  return { ...first, schedules: first.engine.schedules, schedule, clock, another };
}
