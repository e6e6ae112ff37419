import { setTimeout as sleep } from "node:timers/promises";
import { startHost, TENANT } from "./host.js";

const HOUR = 3_600_000;
const WORD = "naïve 天气 \u0000 🎬 it's \\";

const task = (id, task_type, fields = {}) => ({ id, type: "TASK", task_type, ...fields });
const edge = (source_node_id, target_node_id, fields = {}) => ({ source_node_id, target_node_id, ...fields });

/** A workflow whose first node completes, and whose last must get that result once the middle one has. */
const around = (middle, last = {}) => ({
  nodes: [
    task("before", "ECHO", { payload_tpl: { word: "%inputs.word%" } }),
    { ...middle, id: "middle" },
    task("after", "ECHO", { payload_tpl: { word: "%context.before.word%", ...last } }),
  ],
  edges: [edge("before", "middle"), edge("middle", "after")],
  output: "%context.after.word%",
});

const branching = {
  nodes: [
    { id: "check", type: "CONDITION", condition_expr: "inputs.word.length > 0" },
    task("each", "ECHO", { for_each: [1, 2], payload_tpl: { item: "%item%", word: "%inputs.word%" } }),
    task("never", "ECHO"),
  ],
  edges: [edge("check", "each", { condition_key: "true" }), edge("check", "never", { condition_key: "false" })],
  output: "%context.each[1].word%",
};
const approval = around({ type: "WAIT", payload_tpl: { question: "Go on?" } }, { token: "%secrets.TOKEN%" });

async function until(isMet) {
  while (!(await isMet())) await sleep(10);
}

function trouble(kind) {
  if (kind === "fail") throw new Error("The line is down.");
  return new Promise(() => {});
}

/** Fills a store, and leaves its engines at work, to be killed. Gives the ids of the runs by name. */
export async function fill(newStore) {
  const { engine, networks, models } = await startHost(newStore(), { trouble, without: "LATER" });
  const tenant = engine.forTenant(TENANT);
  const ids = {};

  /** Starts a run, and waits for an event of this type from the run, or from a node in its middle. */
  async function reach(name, type, workflow, { api = engine, ...request } = {}) {
    if (workflow) await api.definitions.create({ id: name, name, ...workflow });
    const { id } = await api.runs.start({
      workflow_def_id: name,
      inputs: { word: WORD },
      request_id: name,
      ...request,
    });
    ids[name] = id;
    for await (const event of api.runs.events(id)) {
      if (event.type === type && (event.node_id ?? "middle").includes("middle") && event.key !== "first") return;
    }
    throw new Error(`The run "${name}" ended without ${type}.`);
  }

  await engine.secrets.set("TOKEN", "the host's token");
  await tenant.secrets.set("TOKEN", "the tenant's token");
  await models.save({
    id: "main",
    model: "some-model",
    base_url: "https://models.example/v1",
    api_key: "not a real key",
  });
  await engine.documents.write([{ collection: "notes", id: "one", expected_version: 0, value: { word: WORD } }]);

  await reach("completed", "run.completed", branching);
  await reach("dry", "run.completed", around(task("", "SEND")), { dry_run: true });
  await reach("failed", "run.failed", around(task("", "FLAKY")));
  await reach("cancelled", "node.started", around(task("", "HOLD")));
  await engine.runs.cancel(ids.cancelled);
  await reach("running", "node.started", around(task("", "HOLD", { resources: ["gpu"] })));
  await reach("blocked", "node.blocked", around(task("", "ECHO", { resources: ["gpu"] })));
  await reach("retrying", "node.retrying", around(task("", "FLAKY", { max_retries: 1, retry_delay_ms: HOUR })));
  await reach("uncertain", "run.failed", around(task("", "SEND", { max_retries: 1, payload_tpl: { second: "fail" } })));
  await reach("sending", "node.effect_begun", around(task("", "SEND", { payload_tpl: { second: "hang" } })));
  await reach("timer", "run.waiting", around({ type: "WAIT", delay_ms: HOUR }));
  await reach("approval", "run.waiting", approval);
  await reach("tenant", "run.waiting", approval, { api: tenant });

  // The waiting run keeps version 1.
  await engine.definitions.update({ id: "approval", expected_version: 1, output: "edited" });
  await engine.definitions.update({ id: "approval", expected_version: 2, nodes: [task("x", "UNKNOWN")], draft: true });

  const fork = await engine.definitions.fork("sys_pipeline", { id: "fork" });
  const nodes = fork.nodes.map((node) => (node.id === "slot" ? { ...node, sub_def_id: "cancelled" } : node));
  await engine.definitions.update({ id: "fork", expected_version: fork.version, nodes });
  await reach("fork", "node.started");

  const daily = { cron: "30 1 * * *", timezone: "Asia/Shanghai", inputs: { word: WORD } };
  await engine.schedules.create({ id: "daily", workflow_def_id: "completed", ...daily });
  [ids.scheduled] = (await engine.schedules.backfill({ id: "daily", from: "2025-01-01", to: "2025-01-01" })).run_ids;
  await engine.runs.wait(ids.scheduled);

  const network = await loop(engine, networks);

  const { engine: starter } = await startHost(newStore(), { concurrency: 0 });
  await reach("pending", "run.started", { nodes: [task("only", "LATER")], output: "%inputs.word%" }, { api: starter });
  return { word: WORD, runs: ids, network };
}

/** Starts a network that counts to 4, and waits until it hangs on its third time round. */
async function loop(engine, networks) {
  const workflow = (id, type, payload_tpl) =>
    engine.definitions.create({ id, name: id, nodes: [task("step", type, { payload_tpl })], output: "%context.step%" });
  await workflow("begin", "ECHO", { count: 0 });
  await workflow("count", "COUNT", { count: "%inputs.count%" });
  await workflow("again", "ECHO", { count: "%inputs.again ?? null%" });
  await workflow("report", "ECHO", { total: "%inputs.total ?? null%" });
  await networks.save({
    id: "loop",
    name: "Count to 4",
    expected_version: 0,
    entries: [{ id: "start", workflow_def_id: "begin", target_id: "counter" }],
    points: [{ id: "counter", workflow_def_id: "count" }],
    links: [
      { id: "again", source_id: "counter", target_id: "counter", workflow_def_id: "again" },
      { id: "report", source_id: "counter", target_id: "start", workflow_def_id: "report" },
    ],
  });
  const { id } = await networks.runs.start({ network_id: "loop" });
  await until(async () => {
    const { steps, error } = await networks.runs.get(id);
    if (error) throw new Error(error.message);
    const third = steps.filter(({ element_id }) => element_id === "counter")[2];
    return third?.run_id && (await engine.runs.summary(third.run_id)).status === "running";
  });
  return id;
}
