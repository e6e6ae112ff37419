import { defineExecutor, WorkflowEngine } from "@fredica/core";
import { MemoryStore } from "@fredica/store-memory";
import { expect, it, onTestFinished } from "vitest";
import { chain, task } from "../../test/command";
import { describeActivity } from "./node-lines";
import { RunProgress } from "./run-progress";

it("counts the items that a resumed loop inherits", async () => {
  let isMended = false;
  const run = ({ item }) => (item === 3 && !isMended ? Promise.reject(new Error("Not yet.")) : item);
  const executors = [defineExecutor({ type: "STEP", effects: "none", run })];
  const engine = new WorkflowEngine({ store: new MemoryStore(), executors });
  await engine.start();
  onTestFinished(() => engine.stop());
  const { id } = await engine.definitions.create(
    chain([task("each", "STEP", { item: "%item%" }, { for_each: [1, 2, 3] })]),
  );
  const failed = await engine.runs.wait((await engine.runs.start({ workflow_def_id: id })).id);
  isMended = true;

  const lines = new Set();
  const view = {
    show: ({ detail }) => lines.add(detail.replace(/^\S+ /, "")),
    refresh: ([loop]) => loop && lines.add(describeActivity(loop)),
    close() {},
  };
  const progress = new RunProgress(view, () => true);
  for await (const event of engine.runs.events((await engine.runs.resume(failed.id)).id)) {
    progress.follow(event);
    view.refresh([...progress.trace.active].filter((node) => node.openSpan));
  }
  progress.close();
  expect([...lines]).toEqual(["2 of 3 done", "3 of 3 done", "(3 items)"]);
});
