import { defineExecutor } from "@fredica/core";
import { expect, onTestFinished, test, vi } from "vitest";
import { deferred, echoing, flow, refusal, startServer, task } from "./server";

const TEXT = "字".repeat(400_000);

/** The handler is called directly, so that an answer which is not read stays unsent. */
async function withLargeRun(engineOptions) {
  const { engine, handler, ...server } = await startServer({ maxUnsentBytes: 2_500_000, engine: engineOptions });
  await engine.definitions.create(echoing());
  const { id } = await engine.runs.wait((await engine.runs.start({ workflow_def_id: "echo", inputs: { TEXT } })).id);
  const ask = (route, runId = id) => handler(new Request(`http://localhost/${route}?id=${runId}`));
  return { ...server, engine, ask };
}

test("large answers that are not read leave no room for more, until they are read or given up", async () => {
  const { ask, client } = await withLargeRun();
  const unread = await ask("WorkflowRunGetRoute");
  const refused = await ask("WorkflowRunGetRoute");
  expect([refused.headers.get("retry-after"), await refusal(refused)]).toEqual(["1", [503, "server_busy"]]);
  expect((await ask("WorkflowRunSummaryRoute")).status).toBe(200);
  expect((await client.runs.start({ workflow_def_id: "echo", inputs: { TEXT } })).inputs.TEXT).toBe(TEXT);

  expect((await unread.json()).context.a.TEXT).toBe(TEXT);
  await (await ask("WorkflowRunGetRoute")).body.cancel();
  expect((await ask("WorkflowRunGetRoute")).status).toBe(200);
});

test("a client that takes nothing for a minute is cut off, and a slow one is not", async () => {
  const { ask } = await withLargeRun();
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => vi.useRealTimers());
  const reader = (await ask("WorkflowRunGetRoute")).body.getReader();
  for (let piece = 0; piece < 3; piece++) {
    vi.advanceTimersByTime(59_000);
    expect((await reader.read()).done).toBe(false);
  }
  vi.advanceTimersByTime(60_000);
  await expect(reader.read()).rejects.toThrow("stopped reading");
  expect((await ask("WorkflowRunGetRoute")).status).toBe(200);
});

test.each([
  [true, "reaches its reader whole"],
  [false, "cuts the stream, and the client misses nothing stored"],
])("with room (%s), a very large live event %s", async (hasRoom) => {
  const [followed, isOver] = [deferred(), deferred()];
  const run = async (_, { emit }) => {
    await followed.promise;
    emit(TEXT);
    await isOver.promise;
  };
  const { engine, ask, client } = await withLargeRun({
    executors: [defineExecutor({ type: "TALK", effects: "none", run })],
  });
  if (!hasRoom) await ask("WorkflowRunGetRoute");
  await engine.definitions.create(flow("talk", task("a", "TALK")));
  engine.on("event", ({ live }) => live && isOver.resolve());
  const events = [];
  for await (const event of client.runs.events((await engine.runs.start({ workflow_def_id: "talk" })).id)) {
    followed.resolve();
    events.push(event.items?.[0] === TEXT ? "text" : event.type);
  }
  expect(events).toEqual([
    "run.started",
    "node.started",
    ...(hasRoom ? ["text"] : []),
    "node.completed",
    "run.completed",
  ]);
});
