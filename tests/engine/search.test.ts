import { expect, test } from "vitest";
import { ask, echo, flow, hold, sleep } from "./support/flows";
import { boot, onEachStore, refused } from "./support/harness";

async function everyId(runs, query) {
  const ids = [];
  for (let cursor; cursor !== null; ) {
    const page = await runs.search({ ...query, cursor });
    expect(page.items.length).toBeLessThanOrEqual(query.limit ?? 50);
    ids.push(...page.items.map(({ id }) => id));
    cursor = page.next_cursor;
  }
  return ids;
}

onEachStore((boot) => {
  test("finds runs by the words of their ids and inputs, and by their dates, a page at a time", async () => {
    const { definitions, runs, engine } = await boot();
    const { id: workflow_def_id } = await definitions.create(flow([echo("a")]));
    const started = [];
    for (let n = 0; n < 40; n++) {
      const inputs = { order: n, customer: { name: n % 9 < 2 ? "Émile 100%" : "王芳" } };
      started.unshift(await runs.start({ workflow_def_id, inputs }));
    }
    const idsOf = (fits) => started.filter(fits).map(({ id }) => id);
    for (const limit of [1, 3, 50])
      expect(await everyId(runs, { text: " 100% éMILE", limit })).toEqual(idsOf(({ inputs }) => inputs.order % 9 < 2));
    expect(await everyId(runs, { text: "customer" })).toEqual([]);
    expect((await runs.search({ text: started[0].id })).items).toMatchObject([
      { input_preview: { order: "39", customer: "王芳" } },
    ]);

    const [created_before, created_from] = [started[10].created_at, started[30].created_at];
    expect(await everyId(runs, { created_from, created_before, limit: 7 })).toEqual(
      idsOf(({ created_at }) => created_at >= created_from && created_at < created_before),
    );
    expect(await everyId(engine.forTenant("other").runs, {})).toEqual([]);
  });

  test("finds the runs that wait for a person, whether or not they are also at work", async () => {
    const { start, runs, held } = await boot();
    const asking = await start(flow([ask("a"), ask("b")]));
    const busy = await start(flow([ask("a"), hold("work")]));
    await start(flow([sleep("nap", 60_000)]));
    await held("work");
    expect(await everyId(runs, { needs_answer: true, limit: 1 })).toEqual([asking.id, busy.id]);
    await runs.signal({ run_id: busy.id, node_id: "a", value: true });
    expect((await runs.search({ needs_answer: true })).items).toMatchObject([{ id: asking.id, open_approvals: 2 }]);
  });
});

test("a preview is short, and a wrong cursor is refused", async () => {
  const { run, runs } = await boot();
  await run(flow([echo("a")]), { inputs: { text: `a${"🌍".repeat(5000)}z` } });
  const [{ input_preview }] = (await runs.search({ text: "🌍z" })).items;
  expect(input_preview.text).toMatch(/^a🌍{19}…🌍{19}z$/u);
  await refused(runs.search({ cursor: "12" }), "invalid_request");
});
