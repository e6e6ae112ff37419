import { afterEach, expect, test, vi } from "vitest";
import { echo, flow } from "./support/flows";
import { handClock } from "./support/hand-clock";
import { boot } from "./support/harness";

afterEach(() => vi.unstubAllEnvs());

const minute = (seconds) => new Date(seconds * 1000).toISOString().slice(5, 16);

const CASES = [
  ["30 2 * * *", "America/New_York", "2027-03-13", "03-13T07:30 03-14T07:00 03-15T06:30"],
  ["30 2 * * *", "America/New_York", "2027-11-06", "11-06T06:30 11-07T07:30 11-08T07:30"],
  ["30 1 * * *", "America/New_York", "2027-03-13", "03-13T06:30 03-14T06:30 03-15T05:30"],
  ["30 1 * * *", "America/New_York", "2027-11-06", "11-06T05:30 11-07T05:30 11-08T06:30"],
  ["30 2,14 * * *", "America/New_York", "2027-03-14", "03-14T07:00 03-14T18:30 03-15T06:30"],
  ["0,30 2 * * *", "America/New_York", "2027-03-14", "03-14T07:00 03-15T06:00 03-15T06:30"],
  ["30 * * * *", "America/New_York", "2027-11-07T04:00", "11-07T04:30 11-07T05:30 11-07T06:30 11-07T07:30"],
  ["30 * * * *", "America/New_York", "2027-03-14T06:00", "03-14T06:30 03-14T07:30 03-14T08:30"],
  ["15 2 * * *", "Australia/Lord_Howe", "2027-10-01", "10-01T15:45 10-02T15:30 10-03T15:15"],
  ["0 0 * * *", "America/Santiago", "2026-09-05", "09-05T04:00 09-06T04:00 09-07T03:00"],
  ["30 23 * * *", "America/Nuuk", "2027-03-27", "03-27T01:30 03-28T01:00 03-29T00:30"],
  ["0,30 23 * * SAT", "America/Nuuk", "2027-03-21", "03-21T01:00 03-21T01:30 03-28T01:00"],
  ["30 23 * * *", "America/Nuuk", "2027-10-30", "10-30T00:30 10-31T00:30 11-01T01:30"],
  ["30 2 * * *", "CET", "2027-03-27", "03-27T01:30 03-28T01:00 03-29T00:30"],
  ["30 9 * * *", "PRC", "2027-03-27", "03-27T01:30 03-28T01:30 03-29T01:30"],
  ["30 2 * * *", "UTC", "2027-03-13", "03-13T02:30 03-14T02:30 03-15T02:30"],
  ["30 1 * * *", "UTC", "2027-11-06", "11-06T01:30 11-07T01:30 11-08T01:30"],
  ["30 6 * * *", "UTC", "2027-11-06", "11-06T06:30 11-07T06:30 11-08T06:30"],
];

test.each(CASES)("%s in %s from %s, whatever the host's own zone", async (cron, timezone, from, expected) => {
  const start = from.length > 10 ? `${from}Z` : from;
  const slots = expected.split(" ");
  const clock = handClock(start);
  const { engine, definitions } = await boot(clock.options);
  const { schedules } = engine;
  let times = [];
  for (const host of ["UTC", "Europe/Berlin", "America/New_York"]) {
    vi.stubEnv("TZ", host);
    times = await schedules.preview({ cron, timezone, after: Date.parse(start) / 1000, count: slots.length });
    expect(times.map(minute)).toEqual(slots);
  }

  // A catch-up finds its slots by going back in time, and must find the same ones.
  const { id: workflow_def_id } = await definitions.create(flow([echo("a")]));
  const { id } = await schedules.create({ workflow_def_id, cron, timezone, catch_up: 10, overlap: "allow" });
  clock.set(times.at(-1) * 1000);
  const started = async () =>
    (await schedules.history(id)).items.map((slot) => slot.run_id && minute(slot.scheduled_at));
  await expect.poll(started, { timeout: 30_000, interval: 10 }).toEqual(slots.toReversed());
});

test("a daily time comes once on each local day of a year, in zones that change their clocks in odd ways", async () => {
  const { schedules } = (await boot()).engine;
  for (const timezone of [
    "Europe/London",
    "America/Havana",
    "Australia/Lord_Howe",
    "Africa/Casablanca",
    "Asia/Beirut",
  ]) {
    const dayOf = new Intl.DateTimeFormat("en-US", { timeZone: timezone }).format;
    for (const cron of ["0 0 * * *", "45 1 * * *", "15 2 * * *", "30 23 * * *"]) {
      const slots = await schedules.preview({ cron, timezone, after: Date.parse("2025-01-01") / 1000, count: 366 });
      expect(new Set(slots.map((slot) => dayOf(slot * 1000))).size, `${cron} ${timezone}`).toBe(366);
      expect(slots.at(-1) - slots[0], `${cron} ${timezone}`).toBe(365 * 86_400);
    }
  }
});

test("a failure of the time zone library is not blamed on the zone, and is not remembered", async () => {
  const { schedules } = (await boot()).engine;
  const preview = () => schedules.preview({ cron: "0 9 * * *", timezone: "Asia/Kathmandu" });
  const failure = new RangeError("Internal error. Icu error.");
  function failToConstruct() {
    throw failure;
  }
  const spy = vi.spyOn(Intl, "DateTimeFormat").mockImplementation(failToConstruct);
  await expect(preview().finally(() => spy.mockRestore())).rejects.toBe(failure);
  expect(await preview()).toHaveLength(5);
});

test("a time that a gap pushes to midnight keeps its own business date", async () => {
  const clock = handClock("2027-03-27");
  const { engine, definitions } = await boot(clock.options);
  const { id: workflow_def_id } = await definitions.create(flow([echo("a")]));
  const fields = { cron: "30 23 * * *", timezone: "America/Nuuk", catch_up: 0 };
  const { id } = await engine.schedules.create({ workflow_def_id, ...fields });
  clock.set("2027-03-29T12:00Z");
  const dates = async () => (await engine.schedules.history(id)).items.map((slot) => slot.business_date);
  await expect.poll(dates, { timeout: 30_000, interval: 10 }).toEqual(["2027-03-28", "2027-03-27", "2027-03-26"]);
});
