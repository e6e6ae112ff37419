import { defineExecutor, FredicaError } from "@fredica/core";
import { expect, test } from "vitest";
import { collect, flow, startServer, task } from "./server";

test("the typed client forks, edits, starts, follows, fails and resumes", async () => {
  const calls = { prepare: 0, flaky: 0 };
  const slot = {
    id: "slot",
    type: "SUB_WORKFLOW",
    sub_def_id: "sys_plain",
    output_mapping: { said: "%sub.say.text%" },
  };
  const { client, engine } = await startServer({
    engine: {
      systemDefinitions: [
        flow("sys_plain", task("say", "ECHO", { text: "plain" })),
        { ...flow("sys_main", task("prepare", "PREPARE"), slot), output: "%context.slot.said%" },
      ],
      executors: [
        defineExecutor({ type: "PREPARE", run: () => ++calls.prepare }),
        defineExecutor({
          type: "FLAKY",
          run() {
            if (++calls.flaky === 1) throw new Error("Not today");
            return { text: "你好🌍" };
          },
        }),
      ],
    },
  });

  const fork = await client.definitions.fork("sys_main", { id: "mine", name: "Mine" });
  expect(fork).toMatchObject({ id: "mine", name: "Mine", source_type: "system_fork", parent_def_id: "sys_main" });

  await client.definitions.create(flow("flaky", task("say", "FLAKY")));
  const change = (id, fields) => ({
    id: "mine",
    expected_version: 1,
    nodes: fork.nodes.map((node) => (node.id === id ? { ...node, ...fields } : node)),
  });
  const locked = await client.definitions.update(change("prepare", { task_type: "ECHO" })).catch((error) => error);
  expect(locked).toBeInstanceOf(FredicaError);
  expect(locked).toMatchObject({ code: "fork_locked", details: { errors: [{ node_id: "prepare" }] } });
  expect((await client.definitions.update(change("slot", { sub_def_id: "flaky" }))).version).toBe(2);
  await expect(client.definitions.update(change("slot", {}))).rejects.toMatchObject({ code: "version_conflict" });

  const { id } = await client.runs.start({ workflow_def_id: "mine" });
  const events = await collect(client.runs.events(id));
  expect(events).toEqual(await collect(engine.runs.events(id)));
  expect(events.at(-1)).toMatchObject({ type: "run.failed", error: { message: expect.stringContaining("Not today") } });
  expect(await client.runs.wait(id)).toEqual(await engine.runs.get(id));

  const resumed = await client.runs.resume(id);
  expect(await client.runs.wait(resumed.id)).toMatchObject({ status: "completed", output: "你好🌍", from_run_id: id });
  expect(calls).toEqual({ prepare: 1, flaky: 2 });
  await expect(client.runs.resume(id)).rejects.toMatchObject({
    code: "already_resumed",
    details: { run_id: resumed.id },
  });
  expect((await client.runs.list({ status: "failed", limit: 5 })).items.map((run) => run.id)).toEqual([id]);
});
