import { copyFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { chain, oneTask, task, user, withApproval } from "./command";

/** A worker with the same task types as the user's, in another folder. */
async function startWorker(me, ...args) {
  const folder = join(me.home, "worker");
  mkdirSync(folder);
  me.configure();
  copyFileSync(join(me.cwd, "fredica.config.ts"), join(folder, "fredica.config.ts"));
  const worker = me.start(["worker", ...args], { folder });
  await worker.printed(/Working on/, "stderr");
  return { ...worker, folder };
}

it("fires a schedule, and lets a running task finish at a stop", async () => {
  const me = user();
  const worker = await startWorker(me, "--grace", "50s");
  const file = me.write("often.json", oneTask("HOLD", { until: "%inputs.file%" }));
  const made = await me.fredica(["schedules", "create", file, "--cron", "* * * * * *", "-i", `file=${me.cwd}/go`]);
  expect(made.stderr).not.toContain("No worker");
  const [, id] = await worker.printed(/(\S+) started/, "stderr");
  const watcher = me.start(["runs", "follow", id]);
  await watcher.printed(/Holding/, "stderr");

  worker.child.kill("SIGTERM");
  await worker.printed(/Stopping/, "stderr");
  me.write("go", "");
  expect((await worker.ended).code).toBe(0);
  expect(await watcher.ended).toMatchObject({ code: 0, stdout: expect.stringContaining(worker.folder) });
  const { history } = await me.json(["schedules", "show", made.stdout.trim()]);
  expect(history.at(-1)).toMatchObject({ status: "started", run_id: id });
});

it("takes no task of a live command, even one that it frees a resource for", async () => {
  const me = user();
  const worker = await startWorker(me);
  const gpu = { resources: ["gpu"] };
  me.write("theirs.json", chain([task("hold", "HOLD", { until: join(me.cwd, "go") }, gpu)]));
  const theirs = (await me.run(["theirs.json", "--detach"])).stdout.trim();
  await me.start(["runs", "follow", theirs]).printed(/Holding/, "stderr");

  const nodes = [task("first", "WHERE", {}, gpu), task("each", "WHERE", {}, { for_each: [1, 2, 3, 4] })];
  const mine = me.start(["run", me.write("mine.json", chain(nodes)), "--concurrency", "1", "--json"]);
  await mine.printed(/first: waiting for gpu/, "stderr");
  me.write("go", "");
  const { first, each } = JSON.parse((await mine.ended).stdout).context;
  expect([first, ...each].map(({ pid }) => pid)).toEqual(Array(5).fill(mine.child.pid));
  expect((await me.inDatabase(({ runs }) => runs.get(theirs))).context.hold.pid).toBe(worker.child.pid);
});

it("carries a left run on, in that run's folder, when its approval times out", async () => {
  const me = user();
  await startWorker(me);
  const nodes = [{ ...withApproval.nodes[1], timeout_ms: 3000 }, task("late", "SEND", { text: "Nobody answered." })];
  const edges = [{ source_node_id: "review", target_node_id: "late", on_error: true }];
  const { id } = await me.json(["run", me.write("ask.json", { name: "Ask", nodes, edges })]);
  expect((await me.inDatabase(({ runs }) => runs.wait(id))).status).toBe("completed");
  expect(me.sent()).toEqual(["Nobody answered."]);
});

it("takes only the task types that it is told to, and their absence is said", async () => {
  const me = user();
  me.configure();
  const file = me.write("a.json", chain([task("one", "WHERE", {}), task("two", "SEND", { text: "x" })]));
  const detached = await me.run([file, "--detach"]);
  expect(detached.stderr).toContain("No worker is running.");
  const worker = await startWorker(me, "--only", "WHERE");
  await me.start(["runs", "follow", "last"]).printed(/one: done/, "stderr");
  const { nodes } = await me.inDatabase(({ runs }) => runs.get(detached.stdout.trim()));
  expect(nodes.map(({ status }) => status)).toEqual(["completed", "pending"]);
  await worker.printed(/waits for a worker that has the task type SEND/, "stderr");
});
