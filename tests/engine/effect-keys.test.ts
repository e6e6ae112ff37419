import { expect, test } from "vitest";
import { flow, task } from "./support/flows";
import { boot, expectFailure, record } from "./support/harness";

const HOOKS = { sales: "https://chat.example/hook/SALES-111", ops: "https://chat.example/hook/OPS-222" };

/** Posts once to each hook, and then fails unless `world.isUp`. `world.keyOf` makes the keys. */
async function notifier(names) {
  const world = { sent: [], isUp: false, secrets: { ...HOOKS }, keyOf: (url) => `post:${url}` };
  const notify = {
    type: "NOTIFY",
    async run(hooks, { once }) {
      const receipts = [];
      for (const [position, url] of hooks.entries())
        receipts.push(await once(world.keyOf(url, position), () => world.sent.push(url)));
      if (!world.isUp) throw new Error("after the posts");
      return receipts;
    },
  };
  const booted = await boot({ executors: [notify], secrets: (name) => world.secrets[name] });
  return {
    ...booted,
    world,
    workflow: flow([
      task(
        "n",
        "NOTIFY",
        names.map((name) => `%secrets.${name}%`),
      ),
    ]),
  };
}

test("keys that hold different secrets are different effects, which stay done when a secret changes", async () => {
  const { run, resume, world, workflow } = await notifier(["sales", "ops", "sales"]);
  const failed = await run(workflow);
  expect(record(failed, "n").effects.map(({ key }) => key)).toEqual(["post:%secrets.sales%", "post:%secrets.ops%"]);
  Object.assign(world, { isUp: true, secrets: { ...HOOKS, ops: "https://chat.example/hook/OPS-333" } });
  expect([(await resume(failed)).context.n, world.sent]).toEqual([[1, 2, 1], Object.values(HOOKS)]);
});

test("two keys that would be stored as one fail the task", async () => {
  const { run, world, workflow } = await notifier(["sales", "sales"]);
  world.keyOf = (url, position) => (position === 0 ? url : encodeURIComponent(url));
  expectFailure(await run(workflow), "n", "task_failed", "tells them apart");
});

/** A failed run with the record that format 0.1 left: one effect, under "post:***". */
async function storedBefore(names) {
  const booted = await notifier(names);
  const { keyOf } = booted.world;
  booted.world.keyOf = () => "post:***";
  const failed = await booted.run(booted.workflow);
  Object.assign(booted.world, { keyOf, isUp: true });
  return { ...booted, failed };
}

test("an effect that was stored under a masked key is not done again", async () => {
  const { resume, world, failed } = await storedBefore(["sales"]);
  expect([(await resume(failed)).context.n, world.sent]).toEqual([[1], [HOOKS.sales]]);
});

test("the effect that such a record had hidden is done, once", async () => {
  const { resume, world, failed } = await storedBefore(["sales", "ops"]);
  world.isUp = false;
  const again = await resume(failed);
  world.isUp = true;
  expect([(await resume(again)).context.n, world.sent]).toEqual([[1, 2], Object.values(HOOKS)]);
});
