import { MemoryStore } from "@fredica/store-memory";
import { expect, test } from "vitest";
import { faulty } from "./support/faulty-store";
import { echo, flow } from "./support/flows";
import { boot, collect } from "./support/harness";

async function endedRun() {
  const shared = new MemoryStore();
  const store = faulty(shared);
  const { engine, start } = await boot({ store });
  const { id } = await start(flow([echo("a", { n: 1 })]));
  await collect(engine.runs.events(id));
  return { shared, store, engine, id };
}

test("a wait that comes after the end gives the stored run, as a copy, and only to its tenant", async () => {
  const { engine, id } = await endedRun();
  await expect(engine.forTenant("other").runs.wait(id)).rejects.toMatchObject({ code: "run_not_found" });
  const first = await engine.runs.wait(id);
  expect(first).toEqual(await engine.runs.get(id));
  first.context.a.n = 2;
  expect((await engine.runs.wait(id)).context.a).toEqual({ n: 1 });
});

test("it does not find a run that another engine has deleted unheard", async () => {
  const { shared, store, engine, id } = await endedRun();
  store.isDeaf = true;
  await (await boot({ store: shared })).engine.runs.delete(id);
  await expect(engine.runs.wait(id)).rejects.toMatchObject({ code: "run_not_found" });
});

test("it reads only the head of a run that has just ended here", async () => {
  const { store, engine, id } = await endedRun();
  const reads = [];
  store.intercept = (name, proceed) => {
    if (name.startsWith("readRun")) reads.push(name);
    return proceed();
  };
  expect((await engine.runs.wait(id)).status).toBe("completed");
  expect(reads).toEqual(["readRunHeads"]);
});
