import * as fc from "fast-check";
import { expect, test } from "vitest";
import * as stores from "../../test/faulty-stores";
import regressions from "../../test/regressions.json";
import { playScenario } from "./play";
import { scenarioArbitrary } from "./scenario";
import { simulate } from "./simulate";

const failureOf = (options) => simulate(options).catch((failure) => failure);

test("the engine keeps every invariant through 500 histories, which reach all that they are meant to", async () => {
  const lines = [];
  await simulate({ histories: 500, onHistory: ({ trace }) => lines.push(...trace) });
  const story = lines.join("\n");
  const signs = [
    ...["crashes", "freezes", "has stopped", "ends lease", "is slow", "C2 calls"],
    ...["before", "decided", "after"].map((point) => `transact fails (${point})`),
    ...["node.interrupted", "node.retrying", "node.skipped", "node.inherited", "node.items_inherited"],
    ...["run.completed", "run.failed", "run.cancelled", "already_resumed", "start_context_missing"],
    ...["task_interrupted", "task_timeout", "template_unresolved", "for_each_not_array", "port_conflict"],
    ...["payload_invalid", "condition_unmatched", "condition_error", "condition_invalid_result"],
    ...[
      "run.waiting",
      "run.running",
      "wait_timeout",
      "approval_rejected",
      "signal_conflict",
      "invalid_signal",
      "node.blocked",
    ],
    ...[
      "effect_uncertain",
      "is refused",
      " mock",
      " dry_run",
      " sample",
      "deletes run",
      "rotate3 goes to",
      "backfill3 is answered",
    ],
    ...["saved3 is answered", "draft2 is answered", "deleted2 is answered", "definition_not_found"],
    ...["shop2's resume", "shop2's prune1 is answered", "shop2's schedule2", "stray cancel fails: run_not_found"],
    ...["started", "overlap", "paused", "missed"].map((outcome) => `: ${outcome}\n`),
    ...["loses", "delays", "doubles", "refuses"].map((mishap) => `the queue ${mishap}`),
  ];
  expect(signs.filter((sign) => !story.includes(sign))).toEqual([]);
}, 240_000);

test.each(Object.entries(regressions))("the engine copes with %s", async (_name, scenario) => {
  expect((await playScenario(scenario)).violations).toEqual([]);
});

test("a scenario gives the same history each time, also after a trip through JSON", async () => {
  for (const scenario of fc.sample(scenarioArbitrary(), { seed: 1, numRuns: 40, unbiased: true })) {
    const { trace } = await playScenario(scenario);
    expect((await playScenario(JSON.parse(JSON.stringify(scenario)))).trace).toEqual(trace);
  }
});

test("a start that inherits a slot whose workflow has changed keeps its result, and none of its inner records", async () => {
  const slots = [];
  const onHistory = ({ aftermaths }) => {
    const runs = aftermaths.flatMap((aftermath) => [...aftermath.runs.values()]);
    for (const { run, workflow } of runs) {
      const ids = workflow.definition.nodes.flatMap((node) => (node.sub_def_id && !node.for_each ? [node.id] : []));
      const kept = run.nodes.filter(
        (node) => node.inherited && node.status === "completed" && ids.includes(node.node_def_id),
      );
      slots.push(
        ...kept.filter((slot) => !run.nodes.some((node) => node.node_def_id.startsWith(`${slot.node_def_id}.`))),
      );
    }
  };
  await simulate({ seed: 1730, histories: 1, onHistory });
  expect(slots).not.toEqual([]);
});

test.each([
  ["the agenda is empty at the end", stores.keepsOldAgenda],
  ["every run ends", stores.hidesAgenda],
  ["a request makes one run at most", stores.dropsReceipts],
  ["the outcome is the model's", stores.garblesResults],
  ["a healthy worker keeps its tasks", stores.ignoresRenewals],
  ["no call begins under a lease that has ended", stores.ignoresRenewals],
  ["every call is answered", stores.neverNotifies],
  ["a tenant sees nothing of another's", stores.ignoresTenants],
  ["no rejection is unhandled", stores.leaksRejections],
])("a faulty store breaks: %s", async (invariant, createStore) => {
  const broken = new Set();
  for (let seed = 1; seed <= 500 && !broken.has(invariant); seed++) {
    broken.add((await failureOf({ createStore, seed, histories: 1, shrinks: 0 }))?.violation.invariant);
  }
  expect(broken).toContain(invariant);
});

test.each([1, 2, 3, 4, 5])("a lost wake-up is noticed, though the run completes (dice %i)", async (dice) => {
  const definition = { name: "One task", nodes: [{ id: "a", type: "TASK", task_type: "PURE" }] };
  const scenario = {
    workflow: { definition, subWorkflows: [], inputs: {} },
    engines: [0, 1].map((concurrency) => ({ concurrency, taskTypes: ["PURE"] })),
    firstStart: {},
    // The worker looks in the store as it starts, and may find the first run with no wake-up. It cannot find this one.
    incidents: [{ kind: "rerun", afterSteps: 0, engine: 0, run: 0, startNode: 0, hasRequestId: true }],
    latencyMs: 1,
    interruptions: 10,
    dice,
  };
  expect((await playScenario(scenario)).violations).toEqual([]);
  const { violations } = await playScenario(scenario, { createStore: stores.neverNotifies });
  expect(violations).toMatchObject([{ invariant: "ready work does not wait for a scan" }]);
});

// Chance seldom brings these about.
const chain = {
  workflow: {
    definition: {
      name: "Waits, then works",
      nodes: [
        { id: "nap", type: "WAIT", delay_ms: 500 },
        { id: "a", type: "TASK", task_type: "PURE" },
      ],
      edges: [{ source_node_id: "nap", target_node_id: "a" }],
    },
    subWorkflows: [],
    inputs: {},
  },
  engines: [{ concurrency: 2, taskTypes: ["PURE"] }],
  firstStart: {},
  latencyMs: 1,
  interruptions: 10,
  dice: 1,
};
const brokenBy = async (scenario, createStore?) =>
  (await playScenario(scenario, { createStore })).violations.map(({ invariant }) => invariant);

test("a run outlives a new version, a deletion and a crash, and one that took the new version is noticed", async () => {
  const incidents = [
    { kind: "redefine", afterSteps: 20, engine: 0, definition: 0, draft: false },
    { kind: "undefine", afterSteps: 0, engine: 0, definition: 0 },
    { kind: "crash", afterSteps: 40, engine: 0, downMs: 0 },
  ];
  expect(await brokenBy({ ...chain, incidents })).toEqual([]);
  expect(await brokenBy({ ...chain, incidents }, stores.mixesUpVersions)).toContain(
    "a run and its resumes keep the versions that it started with",
  );
});

test("a tenant's prune leaves the other's runs and history, and one that does not is noticed", async () => {
  const scenario = {
    ...chain,
    hasTenants: true,
    schedule: { everySeconds: 1, overlap: "allow", catch_up: 1, lastsMs: 3100 },
    incidents: [{ kind: "prune", afterSteps: 300, engine: 0, tenant: 0, keep_last: 0, older_than_ms: 0 }],
  };
  expect(await brokenBy(scenario)).toEqual([]);
  expect(await brokenBy(scenario, stores.ignoresTenants)).toContain(
    "a prune spares active, new and recent runs, and other tenants'",
  );
});

test("a failure is shrunk, and replays from its seed and from its scenario", async () => {
  const options = { createStore: stores.garblesResults, histories: 1, shrinks: 60 };
  const large = await failureOf({ ...options, histories: 100, shrinks: 0 });
  const small = await failureOf({ ...options, seed: large.seed });
  expect(small.violation.invariant).toBe(large.violation.invariant);
  const sizeOf = ({ scenario }) => scenario.incidents.length + scenario.workflow.definition.nodes.length;
  expect(sizeOf(large)).toBeGreaterThan(3);
  expect(sizeOf(small)).toBe(1);
  expect((await failureOf({ ...options, seed: large.seed })).message).toBe(small.message);
  expect((await playScenario(small.scenario, options)).trace).toEqual(small.history.trace);
});
