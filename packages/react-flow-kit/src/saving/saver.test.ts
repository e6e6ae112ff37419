import { WorkflowEngine } from "@fredica/core";
import { MemoryStore } from "@fredica/store-memory";
import { expect, it, onTestFinished } from "vitest";
import { workflowStorage } from "../editor/saving/use-saving";
import { openDefinition } from "../editor/state/open";
import { Saver } from "./saver";

const content = (more) => openDefinition({ name: "w", nodes: [{ id: "a", type: "MERGE" }], ...more });

/** A saver on a real engine. `line.lose` is how many answers to drop after the engine has acted. */
async function setUp(first) {
  const engine = new WorkflowEngine({ store: new MemoryStore(), executors: [] });
  await engine.start();
  onTestFinished(() => engine.stop());
  const { definitions } = engine;
  const line = { lose: 0, refuse: undefined };
  const lossy = (name) => async (request) => {
    if (line.refuse) throw Object.assign(new Error("No."), { code: line.refuse });
    const answer = await definitions[name](request);
    if (line.lose-- > 0) throw new TypeError("Failed to fetch");
    return answer;
  };
  const api = {
    create: lossy("create"),
    update: lossy("update"),
    get: (id) => definitions.get(id),
  };
  const stored = first && (await definitions.create(first));
  return { definitions, line, stored, saver: new Saver(() => workflowStorage(api), stored, first ?? content(), [0]) };
}

it("creates, updates, clears a field that was removed, and stores no version for no change", async () => {
  const { saver } = await setUp();
  const [, , last] = await Promise.all([
    saver.save(content({ description: "d" })),
    saver.save(content()),
    saver.save(content()),
  ]);
  expect(last.version).toBe(2);
  expect(last).not.toHaveProperty("description");
});

it("saves a workflow with errors as a draft", async () => {
  const { saver } = await setUp(content());
  expect(await saver.save(content({ output: "%context.gone%" }))).toMatchObject({ version: 2, draft: true });
  expect((await saver.save(content())).draft).toBeFalsy();
});

it("creates one workflow when the answer is lost", async () => {
  const { saver, line, definitions } = await setUp();
  line.lose = 1;
  expect(await saver.save(content())).toMatchObject({ version: 1 });
  expect((await definitions.list()).items).toHaveLength(1);
});

it("settles an unanswered save before a newer one, so that it never conflicts with itself", async () => {
  const { saver, line } = await setUp(content());
  line.lose = 2;
  expect(await saver.save(content({ name: "two" }))).toBeUndefined();
  expect(saver.getState().trouble.kind).toBe("unanswered");

  line.refuse = "unauthenticated";
  expect(await saver.save(content({ name: "three" }))).toBeUndefined();
  line.refuse = undefined;
  expect(await saver.save(content({ name: "three" }))).toMatchObject({ version: 3, name: "three" });
});

it("does not send again what was turned away", async () => {
  const { saver, line } = await setUp(content());
  line.refuse = "body_too_large";
  await saver.save(content({ name: "huge" }));
  expect(saver.getState().trouble.kind).toBe("refused");
  line.refuse = undefined;
  expect(await saver.save(content({ name: "small" }))).toMatchObject({ version: 2 });
});

it("reports a conflict with the other version, and a deletion", async () => {
  const { saver, definitions, stored } = await setUp(content());
  await definitions.update({ id: stored.id, expected_version: 1, name: "theirs" });
  await saver.save(content({ name: "mine" }));
  expect(saver.getState().trouble).toMatchObject({ kind: "conflict", theirs: { version: 2, name: "theirs" } });

  await definitions.delete(stored.id);
  await saver.save(content({ name: "mine" }));
  expect(saver.getState().trouble).toEqual({ kind: "deleted" });
  expect((await saver.saveCopy(content({ name: "mine" }))).id).not.toBe(stored.id);
});
