import { expect, test } from "vitest";
import { boot, onEachStore } from "./support/harness";
import { at, daily, days, eventually, iso, scheduled, story } from "./support/schedules";

const nextAt = async ({ schedules }, id = "daily") => iso((await schedules.get(id)).next_at);

/** An engine whose errors are kept. `putRight` sets the clock, and has the engine look, as its next real timer would. */
async function watched(boot, fields = {}) {
  const booted = await scheduled(boot, { overlap: "allow", ...fields });
  const errors = [];
  booted.engine.on("error", ({ message }) => errors.push(message));
  const putRight = async (time) => {
    booted.clock.set(time);
    await booted.schedules.create({ ...daily, paused: true, id: undefined });
  };
  return { ...booted, errors, putRight };
}

onEachStore((boot) => {
  test("a schedule goes on after a clock that was a year ahead, and the slot that ran early does not run again", async () => {
    const { engine, clock, errors, putRight } = await watched(boot);
    clock.set("2031-05-01T08:00Z");
    await eventually(() => days(engine)).toHaveLength(103);
    await putRight(at("02T08:00"));
    await eventually(() => days(engine)).toEqual(["2030-05-01 started", "2031-04-30 started"]);
    expect(errors).toEqual([expect.stringMatching(/"daily" had reached 2031-05-01.*2030-05-02/)]);
    clock.set(at("02T09:00"));
    await eventually(() => days(engine)).toContain("2030-05-02 started");

    clock.set("2031-04-29T09:00Z");
    await eventually(() => nextAt(engine)).toBe("2031-05-01T09:00:00.000Z");
    clock.set("2031-05-01T09:00Z");
    await eventually(async () => (await days(engine)).slice(-3)).toEqual(
      ["2031-04-29", "2031-04-30", "2031-05-01"].map((day) => `${day} started`),
    );
  });
});

test("another engine brings it back when the one whose clock was wrong has gone", async () => {
  const { engine, clock, another } = await watched(boot, { cron: "* * * * *", catch_up: 0 });
  clock.set("2031-05-01T08:00Z");
  await eventually(() => story(engine)).toHaveLength(102);
  await engine.stop();
  clock.set(at("01T08:01"));
  const next = (await another()).engine;
  next.on("error", () => {});
  await eventually(() => story(next)).toEqual(["01T08:01 started", "01T08:00 started"]);
});

test("a schedule that was created, paused or edited by a wrong clock comes back, and catches up no pause", async () => {
  const { engine, schedules, clock, putRight } = await watched(boot, { paused: true });
  clock.set("2031-05-01T08:00Z");
  await schedules.resume("daily");
  await schedules.create({ ...daily, id: "late" });
  await putRight("2030-10-01T08:00Z");
  for (const id of ["daily", "late"]) await eventually(() => nextAt(engine, id)).toBe("2030-10-01T09:00:00.000Z");
  const { items } = await schedules.history("daily", { limit: 1000 });
  expect([...new Set(items.map(({ reason }) => reason)), iso(items[0].until_at)]).toEqual([
    "paused",
    "2030-10-01T08:00:00.000Z",
  ]);
});

test.each(["1970-01-01T08:00Z", at("01T08:30"), at("02T08:30")])(
  "a clock that shows %s for a while repeats no slot",
  async (wrong) => {
    const { engine, runs, clock, putRight } = await watched(boot);
    for (const day of [1, 2, 3]) {
      clock.set(at(`0${day}T09:00`));
      await eventually(() => story(engine)).toHaveLength(day);
    }
    await putRight(wrong);
    await putRight(at("03T10:00"));
    clock.set(at("04T09:00"));
    await eventually(() => days(engine)).toContain("2030-05-04 started");
    const dates = (await runs.list()).items.map(({ business_date }) => business_date.slice(-2));
    expect(dates.sort()).toEqual(["01", "02", "03", "04"]);
  },
);

test("a leap is still found after more slots than a schedule keeps track of", async () => {
  const { engine, clock, putRight } = await watched(boot, { cron: "0 * * * *" });
  clock.set("2031-05-01T08:00Z");
  for (let hour = 1; hour <= 30; hour++) {
    await eventually(() => nextAt(engine)).toBe(
      new Date(Date.parse("2031-05-01T08:00Z") + hour * 3_600_000).toISOString(),
    );
    clock.pass(3_600_000);
  }
  await putRight(at("02T14:30"));
  await eventually(() => nextAt(engine)).toBe(at("02T15:00:00.000"));
});
