import { expect, test } from "vitest";
import { answerWait, beginAttempt, endAttempt, FrozenJson, newRun, planOf, transition } from "./index";

const edge = (source_node_id, target_node_id, more = {}) => ({ source_node_id, target_node_id, ...more });
const task = (id, more = {}) => ({ id, type: "TASK", task_type: "WORK", ...more });
const merge = (id, payload_tpl = {}) => ({ id, type: "MERGE", payload_tpl });
const runOf = (nodes, edges = [], inputs = {}, children = {}) =>
  newRun(planOf({ name: "w", nodes, edges }, children), inputs);
const json = (value) => new FrozenJson(JSON.stringify(value));
const told = (changes) => changes.map(({ type, node }) => `${type} ${node.path}`.trim());
const NO_JITTER = { random: () => 0 };

/** One whole attempt at a ready node. */
const attempt = (run, path, outcome, nowMs = 0) =>
  transition(run, nowMs, (step) => {
    beginAttempt(step, run.root.descendant(path), 1, "repeatable");
    endAttempt(step, run.root.descendant(path), outcome, NO_JITTER);
  });
const gives = (value) => ({ kind: "result", result: json(value) });
const fails = { kind: "failure", error: { code: "broken", message: "Broken." }, retryable: true };

test("a task is queued under its type, and its result feeds the next node", () => {
  const run = runOf([task("a", { payload_tpl: "%inputs%" }), merge("b", "%context.a.n%")], [edge("a", "b")], { n: 1 });
  expect(told(transition(run, 0))).toEqual(["node.queued a"]);
  expect(run.agenda.entries(run.dueMs)).toEqual([{ topic: "task:WORK", rank: 0 }]);

  const changes = attempt(run, "a", gives({ n: 2 }));
  expect(told(changes)).toEqual(["node.started a", "node.completed a", "node.completed b", "run.completed"]);
  expect([changes[0].input.value, changes[2].output.value]).toEqual([{ n: 1 }, 2]);
  expect(run.agenda.entries(run.dueMs)).toEqual([]);
});

test("a condition takes the edges of its keys, and the others' nodes are skipped", () => {
  const run = runOf(
    [{ id: "c", type: "CONDITION", condition_expr: "true" }, merge("yes"), merge("no")],
    [edge("c", "yes", { condition_key: "true" }), edge("c", "no", { condition_key: "false" })],
  );
  transition(run, 0);
  expect(told(attempt(run, "c", gives({ keys: ["true"] }))).slice(2)).toEqual([
    "node.completed yes",
    "node.skipped no",
    "run.completed",
  ]);
});

test("a retry waits for its time, and the last failure goes to the on_error edge", () => {
  const run = runOf([task("a", { max_retries: 1 }), merge("b")], [edge("a", "b", { on_error: true })]);
  transition(run, 0);
  expect(told(attempt(run, "a", fails, 500)).at(-1)).toBe("node.retrying a");
  expect(run.dueMs).toBe(1500);
  expect(transition(run, 1499)).toEqual([]);
  expect(told(transition(run, 1500))).toEqual(["node.queued a"]);
  expect(told(attempt(run, "a", fails)).slice(1)).toEqual(["node.failed a", "node.completed b", "run.completed"]);
});

test("a for_each over a slot keeps to max_parallel, and gathers its results in order", () => {
  const child = planOf({ name: "child", nodes: [task("t")], output: "%context.t%" });
  const slot = { id: "s", type: "SUB_WORKFLOW", sub_def_id: "child", for_each: [1, 2], max_parallel: 1 };
  const run = runOf([slot], [], {}, { child });
  expect(told(transition(run, 0))).toEqual(["node.started s", "node.started s[0]", "node.queued s[0].t"]);
  expect(told(attempt(run, "s[0].t", gives("first"))).at(-1)).toBe("node.queued s[1].t");
  attempt(run, "s[1].t", gives("second"));
  expect(run.root.descendant("s").result).toEqual(["first", "second"]);
});

test("an approval takes one answer, and none past its timeout", () => {
  const answer = (run, nowMs) => {
    let refusal;
    transition(run, nowMs, (step) => {
      refusal = answerWait(step, "w", json("yes"));
    });
    return refusal?.code ?? run.status;
  };
  const [early, late] = [0, 1].map(() => runOf([{ id: "w", type: "WAIT", timeout_ms: 100 }]));
  for (const run of [early, late]) expect(told(transition(run, 0))).toEqual(["node.waiting w", "run.waiting"]);
  expect([answer(early, 99), answer(early, 99), answer(late, 100)]).toEqual([
    "completed",
    "signal_conflict",
    "signal_conflict",
  ]);
  expect(late.error.code).toBe("wait_timeout");
});

test("a run's events rebuild its state", () => {
  const plan = planOf({ name: "w", nodes: [task("a"), task("b", { priority: 3 })], edges: [edge("a", "b")] });
  const [run, copy] = [newRun(plan), newRun(plan)];
  for (const change of [...transition(run, 0), ...attempt(run, "a", gives(1))]) {
    copy.apply({ ...change, node: copy.root.descendant(change.node.path) });
  }
  expect(copy.agenda.entries(copy.dueMs)).toEqual([{ topic: "task:WORK", rank: -3 }]);
  expect(copy.doneNodes).toBe(1);
});
